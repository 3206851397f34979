// Package guide writes instructions for a coding agent, fitted to a log's contract.
package guide

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// A Guide is the instructions, and the vocabulary that they were made from.
type Guide struct {
	Text string `json:"text"` // Markdown
	Logs []Log  `json:"logs"`
}

// A Log is what an agent needs to know of one log. A v0 log has no v1 vocabulary.
type Log struct {
	Dir          string       `json:"dir"`
	Contract     string       `json:"contract"`
	Cite         string       `json:"cite"` // the form of an id
	Statuses     []string     `json:"statuses,omitempty"`
	Domains      []string     `json:"domains,omitempty"`
	Kinds        []Kind       `json:"kinds,omitempty"`
	Verbs        []string     `json:"verbs,omitempty"`
	Capabilities []Capability `json:"capabilities,omitempty"`
	BasisSources []string     `json:"basis_sources,omitempty"`
	Surfaces     []string     `json:"surfaces,omitempty"`

	Config *contract.Config `json:"-"`
}

// A Kind is one type of record.
type Kind struct {
	Name     string   `json:"name"`
	Verb     string   `json:"verb"`
	Requires []string `json:"requires"`
	Sections []string `json:"sections"`
	Edges    []string `json:"edges"`
	Frozen   bool     `json:"frozen"`
}

// A Capability is one name in the closed vocabulary.
type Capability struct {
	Name        string `json:"name"`
	State       string `json:"state"`
	Description string `json:"description"`
}

//go:embed guide.tmpl
var templateText string

// For returns the guide to some logs.
func For(logs []*records.Log) (Guide, error) {
	var g Guide
	for _, log := range logs {
		g.Logs = append(g.Logs, describe(log))
	}
	funcs := template.FuncMap{
		"code":  view.Code,
		"codes": codeList,
		"has":   slices.Contains[[]string],
		"title": func() string { return title(logs) },
	}
	page, err := template.New("guide").Funcs(funcs).Parse(templateText)
	if err != nil {
		return g, err
	}
	var text strings.Builder
	err = page.Execute(&text, g.Logs)
	g.Text = text.String()
	return g, err
}

// title spells out "ADR", which adr/v1 gives a meaning of its own.
func title(logs []*records.Log) string {
	if slices.ContainsFunc(logs, (*records.Log).Typed) {
		return "Agent Decision Records"
	}
	return "Decision records"
}

// codeList writes words as code spans, with commas between them.
func codeList(words []string) string {
	spans := make([]string, len(words))
	for i, word := range words {
		spans[i] = view.Code(word)
	}
	return strings.Join(spans, ", ")
}

func describe(log *records.Log) Log {
	config := log.Config
	l := Log{Dir: log.Dir, Contract: config.Contract.Text, Cite: idForm(log), Config: config}
	for _, domain := range config.Domains {
		l.Domains = append(l.Domains, domain.Key)
	}
	if !log.Typed() {
		l.Statuses = config.Statuses.Texts()
		return l
	}
	l.Verbs = config.Verbs.Texts()
	l.BasisSources = config.BasisSources.Texts()
	l.Surfaces = config.SurfaceNames()
	for _, kind := range config.Kinds {
		l.Kinds = append(l.Kinds, Kind{
			Name:     kind.Name,
			Verb:     kind.Verb,
			Requires: kind.Requires.Texts(),
			Sections: kind.Sections.Texts(),
			Edges:    append([]string{}, slices.Sorted(maps.Keys(kind.Edges))...), // [] in JSON, never null
			Frozen:   kind.Frozen,
		})
	}
	for _, c := range log.Ledger() {
		l.Capabilities = append(l.Capabilities, Capability{Name: c.Name, State: c.State, Description: c.Description})
	}
	return l
}

// idForm returns "ADR-N" for a log whose last record is ADR-0007, and "" if that record has no number.
func idForm(log *records.Log) string {
	if len(log.Records) == 0 {
		return "ADR-N"
	}
	last := log.Records[len(log.Records)-1]
	if last.Number == "" {
		return ""
	}
	digitsStart := max(0, strings.LastIndex(last.ID, last.Digits))
	return last.ID[:digitsStart] + "N"
}
