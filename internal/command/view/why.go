package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
)

// A Why is the records behind some code.
type Why struct {
	Path       string    `json:"path"`
	Line       int       `json:"line,omitempty"`
	Decisions  []*Reason `json:"decisions"`    // in force
	NotInForce []*Reason `json:"not_in_force"` // proposed, or stale with no successor
	Missing    []Place   `json:"missing"`      // citations of no record
}

// A Reason is a record that the code cites, or the successor of one.
type Reason struct {
	Brief
	Summary   string   `json:"summary"`
	Via       []string `json:"via"` // the stale records that were cited in its place
	AmendedBy []Brief  `json:"amended_by"`
	DecidedBy []Brief  `json:"decided_by"`
	CutBy     []string `json:"cut_by"`
	Citations []Place  `json:"citations"`
}

// WhyOf follows citations to the records that stand today.
func WhyOf(path string, line int, citations []cite.Citation) Why {
	why := Why{Path: path, Line: line, Decisions: []*Reason{}, NotInForce: []*Reason{}, Missing: []Place{}}
	reasons := map[*records.Record]*Reason{}
	var found []*records.Record
	add := func(r, cited *records.Record, at Place) {
		if reasons[r] == nil {
			reasons[r], found = reasonOf(r), append(found, r)
		}
		reason := reasons[r]
		if cited != r && !slices.Contains(reason.Via, cited.ID) {
			reason.Via = append(reason.Via, cited.ID)
		}
		if n := len(reason.Citations); n == 0 || reason.Citations[n-1] != at {
			reason.Citations = append(reason.Citations, at)
		}
	}
	for _, c := range citations {
		if len(c.Records) == 0 {
			why.Missing = append(why.Missing, placeOf(c))
		}
		for _, cited := range c.Records {
			for _, r := range standingFor(cited) {
				add(r, cited, placeOf(c))
			}
		}
	}
	for _, r := range records.Sorted(found) {
		if inForce(r) {
			why.Decisions = append(why.Decisions, reasons[r])
		} else {
			why.NotInForce = append(why.NotInForce, reasons[r])
		}
	}
	return why
}

// standingFor returns a stale record's heirs, or else the record itself.
func standingFor(r *records.Record) []*records.Record {
	if heirs := r.Heirs(); r.Standing().Stale() && len(heirs) > 0 {
		return heirs
	}
	return []*records.Record{r}
}

// inForce gives a record that has no status the benefit of the doubt, as check does.
func inForce(r *records.Record) bool {
	standing := r.Standing()
	return !standing.Stale() && standing != records.Proposed
}

func reasonOf(r *records.Record) *Reason {
	var amenders, deciders []*records.Record
	for _, e := range r.In(records.Amends, records.Supersedes) {
		amenders = append(amenders, e.From)
	}
	for _, e := range r.Out(records.AmendedBy, records.SupersededBy) {
		amenders = append(amenders, e.To)
	}
	for _, e := range r.Out(records.DecidedBy) {
		deciders = append(deciders, e.To)
	}
	others := func(list []*records.Record) []Brief {
		var current []*records.Record
		for _, other := range list {
			if other != nil {
				current = append(current, standingFor(other)...)
			}
		}
		all := []Brief{}
		for _, other := range records.Sorted(current) {
			if other != r && inForce(other) {
				all = append(all, BriefOf(other))
			}
		}
		return all
	}
	return &Reason{BriefOf(r), gist(r), []string{}, others(amenders), others(deciders), records.IDs(r.Cuts()), nil}
}

// gist returns the first paragraph or bullet of a record's summary, or of its decision.
func gist(r *records.Record) string {
	for _, name := range []string{"Summary", "Decision", "Decision Outcome"} {
		h := r.Section(name)
		if h == nil {
			continue
		}
		var text string
		for _, line := range markdown.Prose(r.File.Text[:h.End], min(h.Body, h.End)) {
			content, bulleted := markdown.Content(line)
			blank := strings.TrimSpace(line.Text) == "" || strings.HasPrefix(line.Text, "#") || strings.HasPrefix(line.Text, "|") || markdown.IsRule(line.Text)
			if text != "" && (blank || bulleted) {
				break
			} else if !blank {
				text += " " + content.Text
			}
		}
		if text != "" {
			return Clip(OneLine(markdown.Plain(text)), 400)
		}
	}
	return ""
}

// Write writes a paragraph for each record.
func (w Why) Write(p *Page) {
	for _, r := range w.Decisions {
		r.write(p)
	}
	if len(w.Decisions) == 0 {
		where := p.path(w.Path)
		if w.Line > 0 {
			where += fmt.Sprint(":", w.Line)
		}
		p.Linef("%s cites no decision in force", where)
	}
	var rows [][]string
	for _, r := range w.NotInForce {
		rows = append(rows, append(r.cells(), r.cited(p, 1)[0]))
	}
	for _, place := range w.Missing {
		rows = append(rows, []string{place.Text, "no such record", "", p.places([]Place{place})[0]})
	}
	p.section("Not in force", rows)
}

func (r *Reason) write(p *Page) {
	rows := [][]string{{"record", p.path(r.Path)}}
	if r.Summary != "" {
		rows = append(rows, []string{"says", r.Summary})
	}
	if len(r.Via) > 0 {
		rows = append(rows, []string{"replaces", suggest.Join(r.Via, "and") + ", which the code cites"})
	}
	for _, other := range r.AmendedBy {
		rows = append(rows, []string{"amended by", other.ID + "  " + OneLine(other.Title)})
	}
	for _, other := range r.DecidedBy {
		rows = append(rows, []string{"decided by", other.ID + "  " + OneLine(other.Title)})
	}
	if len(r.CutBy) > 0 {
		rows = append(rows, []string{"cut by", suggest.Join(r.CutBy, "and") + ", so this code is to be removed"})
	}
	rows = append(rows, hanging([]string{"cited at"}, r.cited(p, 5))...)
	p.section(fmt.Sprintf("%s  %s (%s)", r.ID, OneLine(r.Title), r.state()), rows)
}

// cited lists the first few files that cite the record.
func (r *Reason) cited(p *Page, most int) []string {
	files := p.places(r.Citations)
	if more := len(files) - most; more > 0 {
		files = files[:most]
		files[most-1] += " and " + suggest.Count(more, "more file")
	}
	return files
}
