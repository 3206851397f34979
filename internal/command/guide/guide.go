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
var source string

var page = template.Must(template.New("guide").Funcs(template.FuncMap{
	"code": view.Code,
	"codes": func(words []string) string {
		spans := make([]string, len(words))
		for i, word := range words {
			spans[i] = view.Code(word)
		}
		return strings.Join(spans, ", ")
	},
	"has": slices.Contains[[]string],
}).Parse(source))

// For returns the guide to some logs.
func For(logs []*records.Log) (Guide, error) {
	var g Guide
	for _, log := range logs {
		g.Logs = append(g.Logs, describe(log))
	}
	var text strings.Builder
	err := page.Execute(&text, g.Logs)
	g.Text = text.String()
	return g, err
}

func describe(log *records.Log) Log {
	c := log.Config
	l := Log{Dir: log.Dir, Contract: c.Contract.Text, Cite: "ADR-N", Config: c}
	if n := len(log.Records); n > 0 {
		if last := log.Records[n-1]; last.Number == "" {
			l.Cite = ""
		} else {
			l.Cite = last.ID[:max(0, strings.LastIndex(last.ID, last.Digits))] + "N"
		}
	}
	for _, d := range c.Domains {
		l.Domains = append(l.Domains, d.Key)
	}
	if !log.Typed() {
		l.Statuses = c.Statuses.Texts()
		return l
	}
	l.Verbs, l.BasisSources, l.Surfaces = c.Verbs.Texts(), c.BasisSources.Texts(), c.SurfaceNames()
	for _, k := range c.Kinds {
		l.Kinds = append(l.Kinds, Kind{k.Name, k.Verb, k.Requires.Texts(), k.Sections.Texts(), append([]string{}, slices.Sorted(maps.Keys(k.Edges))...), k.Frozen})
	}
	for _, row := range log.Ledger() {
		l.Capabilities = append(l.Capabilities, Capability{row.Name, row.State, row.Description})
	}
	return l
}
