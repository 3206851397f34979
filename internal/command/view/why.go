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
	for _, c := range citations {
		if len(c.Records) == 0 {
			why.Missing = append(why.Missing, placeOf(c))
		}
		for _, cited := range c.Records {
			for _, r := range standingFor(cited) {
				if reasons[r] == nil {
					reasons[r] = reasonOf(r)
					found = append(found, r)
				}
				reasons[r].addCitation(cited, placeOf(c))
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

// addCitation notes a place that cites the reason's record, or one that it replaced.
func (r *Reason) addCitation(cited *records.Record, at Place) {
	if cited != r.record && !slices.Contains(r.Via, cited.ID) {
		r.Via = append(r.Via, cited.ID)
	}
	isRepeat := len(r.Citations) > 0 && r.Citations[len(r.Citations)-1] == at
	if !isRepeat {
		r.Citations = append(r.Citations, at)
	}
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
	// A record that is superseded and still stands was replaced only in part, which is to amend it.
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
	return &Reason{
		Brief:     BriefOf(r),
		Summary:   gist(r),
		Via:       []string{},
		AmendedBy: othersInForce(r, amenders),
		DecidedBy: othersInForce(r, deciders),
		CutBy:     records.IDs(r.Cuts()),
	}
}

// othersInForce returns the records, other than r, that stand today for those in a list. The list may hold nil.
func othersInForce(r *records.Record, list []*records.Record) []Brief {
	var current []*records.Record
	for _, other := range list {
		if other != nil {
			current = append(current, standingFor(other)...)
		}
	}
	briefs := []Brief{}
	for _, other := range records.Sorted(current) {
		if other != r && inForce(other) {
			briefs = append(briefs, BriefOf(other))
		}
	}
	return briefs
}

// gist returns the first paragraph or bullet of a record's summary, or of its decision.
func gist(r *records.Record) string {
	for _, name := range []string{"Summary", "Decision", "Decision Outcome"} {
		h := r.Section(name)
		if h == nil {
			continue
		}
		if text := firstParagraph(markdown.Prose(r.File.Text[:h.End], min(h.Body, h.End))); text != "" {
			return Clip(OneLine(markdown.Plain(text)), 400)
		}
	}
	return ""
}

// firstParagraph joins the lines of the first paragraph or bullet, past any heading or table.
func firstParagraph(lines []markdown.Line) string {
	text := ""
	for _, line := range lines {
		content, bulleted := markdown.Content(line)
		isHeadingOrTable := strings.HasPrefix(line.Text, "#") || strings.HasPrefix(line.Text, "|")
		isProse := strings.TrimSpace(line.Text) != "" && !isHeadingOrTable && !markdown.IsRule(line.Text)
		endsParagraph := bulleted || !isProse
		if text != "" && endsParagraph {
			break
		}
		if isProse {
			text += " " + content.Text
		}
	}
	return text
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
		rows = append(rows, append(r.cells(), r.citingFiles(p, 1)[0]))
	}
	for _, place := range w.Missing {
		rows = append(rows, []string{place.Text, "no such record", "", p.placesByFile([]Place{place})[0]})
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
	rows = append(rows, labelledRows("cited at", r.citingFiles(p, 5))...)
	p.section(fmt.Sprintf("%s  %s (%s)", r.ID, OneLine(r.Title), r.standingText()), rows)
}

// citingFiles lists the first few files that cite the record, and counts the rest.
func (r *Reason) citingFiles(p *Page, limit int) []string {
	files := p.placesByFile(r.Citations)
	if more := len(files) - limit; more > 0 {
		files = files[:limit]
		files[limit-1] += " and " + suggest.Count(more, "more file")
	}
	return files
}
