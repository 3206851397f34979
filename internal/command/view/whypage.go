package view

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
)

// Write writes a paragraph for each record.
func (w Why) Write(p *Page) {
	w.writeDecisions(p)
	if len(w.Decisions) == 0 {
		p.Linef("%s cites no decision in force, and no other binds it", w.where(p))
	}
	var nearby [][]string
	for _, r := range w.Nearby {
		nearby = append(nearby, []string{r.ID, printable.OneLine(r.Title), r.citingFiles(p, 1)[0]})
	}
	p.section("Nearby, cited by other files of the folder", nearby)

	var rows [][]string
	for _, r := range w.NotInForce {
		rows = append(rows, append(r.cells(), r.citingFiles(p, 1)[0]))
	}
	for _, place := range w.Missing {
		rows = append(rows, []string{place.Text, "no such record", "", p.placesByFile([]Place{place})[0]})
	}
	p.section("Not in force", rows)
}

// writeDecisions folds the lines for the whole repository, if there are enough to bury those about the file.
func (w Why) writeDecisions(p *Page) {
	lines, records := 0, 0
	for _, r := range w.Decisions {
		lines += r.WideLines()
		records += min(r.WideLines(), 1)
	}
	folds := lines > MostWideLines && !w.Verbose
	for _, r := range w.Decisions {
		shown := *r
		if folds {
			shown.Ties = r.Ties[:len(r.Ties)-r.WideLines()]
		}
		if !folds || !r.IsWide() {
			shown.write(p)
		}
	}
	if folds {
		p.gap()
		p.Linef("%s, apply too; adrvet why --verbose shows them", CountWide(lines, records))
	}
}

func (w Why) where(p *Page) string {
	if w.Line > 0 {
		return fmt.Sprint(p.path(w.Path), ":", w.Line)
	}
	return p.path(w.Path)
}

// Whys is the answers for several paths.
type Whys []Why

// Write writes each answer under its path.
func (list Whys) Write(p *Page) {
	for _, w := range list {
		p.gap()
		p.Linef("== %s", w.where(p))
		w.Write(p)
	}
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
		rows = append(rows, []string{"amended by", other.ID + "  " + printable.OneLine(other.Title)})
	}
	for _, other := range r.DecidedBy {
		rows = append(rows, []string{"decided by", other.ID + "  " + printable.OneLine(other.Title)})
	}
	if len(r.CutBy) > 0 {
		rows = append(rows, []string{"cut by", suggest.Join(r.CutBy, "and") + ", so this code is to be removed"})
	}
	for _, cause := range r.Because {
		rows = append(rows, r.causeRows(p, cause)...)
	}
	p.section(fmt.Sprintf("%s  %s (%s)", r.ID, printable.OneLine(r.Title), r.standingText()), rows)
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
