package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
)

// A Brief names a record.
type Brief struct {
	ID       string         `json:"id"`
	Number   string         `json:"number"`
	Path     string         `json:"path"`
	Title    string         `json:"title"`
	Status   records.Status `json:"status"`   // what it declares
	Standing records.Status `json:"standing"` // what the whole log makes it

	record *records.Record
}

// BriefOf names a record.
func BriefOf(r *records.Record) Brief {
	return Brief{r.ID, r.Number, r.Path, r.Title, r.Status, r.Standing(), r}
}

// state words a record's standing, with its successors.
func (b Brief) state() string {
	r := b.record
	text := cmp.Or(string(b.Standing), Clip(declared(r), 24), "no status")
	if r.Unreadable && b.Standing == "" {
		text = "unreadable"
	}
	if next := records.IDs(r.Successors()); b.Standing == records.Superseded && len(next) > 0 {
		text += " by " + strings.Join(next, ", ")
	}
	if b.Status != b.Standing && b.Status != "" {
		text += " (says " + string(b.Status) + ")"
	}
	return text
}

func (b Brief) cells() []string { return []string{b.ID, b.state(), OneLine(b.Title)} }

// declared returns a record's status in its own words.
func declared(r *records.Record) string {
	if len(r.Declared) == 0 {
		return ""
	}
	return OneLine(r.Declared[0].Text)
}

// A Row is one record in a list.
type Row struct {
	Brief
	SupersededBy []string     `json:"superseded_by"`
	Date         string       `json:"date"`
	Contract     string       `json:"contract"`
	Kind         string       `json:"kind"`
	Verb         string       `json:"verb"`
	Capabilities []string     `json:"capabilities"`
	State        string       `json:"state,omitempty"` // of a spec
	Enacted      string       `json:"enacted,omitempty"`
	Considered   []Considered `json:"considered"`
	Log          string       `json:"log"` // its log's folder
}

// A Considered is one answer from an operator.
type Considered struct {
	Operator   string   `json:"operator"`
	Said       string   `json:"said"`
	Via        string   `json:"via"`
	Covers     []string `json:"covers"`
	Canary     string   `json:"canary,omitempty"`
	Paraphrase bool     `json:"paraphrase,omitempty"`
}

func rowOf(r *records.Record) Row {
	row := Row{
		Brief: BriefOf(r), SupersededBy: r.SuccessorNumbers(), Date: r.Date, Contract: r.Contract(),
		Kind: kindOf(r), Verb: r.Verb(), Capabilities: list(r.Capabilities()), State: r.SpecState(),
		Enacted: r.Front.Get("enacted").String(), Considered: []Considered{}, Log: r.Log.Dir,
	}
	for _, entry := range r.Front.Get("considered").Each() {
		paraphrase, _ := entry.Get("paraphrase").Bool()
		row.Considered = append(row.Considered, Considered{
			verbatim(entry.Get("operator")), cmp.Or(verbatim(entry.Get("said")), entry.Text), verbatim(entry.Get("via")),
			list(entry.Get("covers").Strings()), entry.Get("canary").String(), paraphrase,
		})
	}
	return row
}

// kindOf also reads the Kind label that some v0 logs have, less any note after it.
func kindOf(r *records.Record) string {
	kind := r.Get("kind").String()
	if r.Typed() {
		return kind
	}
	kind = markdown.Plain(kind)
	if i := strings.IndexAny(kind, "(,;—\n"); i >= 0 {
		kind = kind[:i]
	}
	return strings.Trim(kind, "*_ ")
}

// A List is some records.
type List []Row

// Write writes one line for each record, and one table for each log.
func (l List) Write(p *Page) {
	several := slices.ContainsFunc(l, func(row Row) bool { return row.record.Log != l[0].record.Log })
	var rows [][]string
	for i, row := range l {
		kind := row.Kind
		if row.Verb != "" {
			kind += ": " + row.Verb
		}
		rows = append(rows, []string{row.ID, row.state(), Clip(row.Date, 20), OneLine(kind), OneLine(strings.Join(row.Capabilities, ", ")), OneLine(row.Title)})
		if i+1 < len(l) && l[i+1].record.Log == row.record.Log {
			continue
		}
		if several {
			p.gap()
			p.Linef("%s (%s)", p.path(row.Log), suggest.Count(len(rows), "record"))
		}
		p.Table([]string{"ID", "STATUS", "DATE", "KIND", "CAPABILITY", "TITLE"}, rows)
		rows = nil
	}
}
