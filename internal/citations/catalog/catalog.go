// Package catalog tells an index from a page that only names some records, and says where an index is out of date.
package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Page is what one page lists of one log.
type Page struct {
	*source.File
	Log       *records.Log
	Layout    index.Page
	Rows      []Row       // those that were written by hand
	Marked    bool        // it has a mark of the table that adrvet writes
	Table     source.Span // between the marks
	Generated []Row       // the rows of that table
	Conflicts []index.Conflict

	overview source.Span
}

// A Row is a list item or a table row that stands for a record.
type Row struct {
	index.Row
	Record *records.Record
}

// Read reads a page, which need not be an index. An overview is no part of one.
func Read(log *records.Log, file *source.File) *Page {
	layout := outline.Read(file.Path, file.Text)
	p := &Page{
		File:      file,
		Log:       log,
		Layout:    index.Read(layout, lexicon.Lexicon{Aliases: log.Config.Aliases}),
		Conflicts: index.Conflicts(layout),
	}
	// Marks that are not a pair hold no rows. The command that writes between them says so.
	p.Table, p.Marked, _ = index.Table.Find(file, layout)
	p.overview, _, _ = index.Overview.Find(file, layout)

	byStem := map[string]*records.Record{}
	for _, r := range log.Records {
		byStem[strings.TrimSuffix(r.Path, path.Ext(r.Path))] = r
	}
	for _, row := range p.Layout.Rows {
		switch r := p.recordOf(row, byStem); {
		case r == nil || Holds(p.overview, row.Start):
		case Holds(p.Table, row.Start):
			p.Generated = append(p.Generated, Row{Row: row, Record: r})
		default:
			p.Rows = append(p.Rows, Row{Row: row, Record: r})
		}
	}
	return p
}

// Holds reports whether an offset lies in a span.
func Holds(span source.Span, offset int) bool { return span.Start <= offset && offset < span.End }

// Missing returns the records that the page should have a row for, and does not.
func (p *Page) Missing() []*records.Record { return p.unlisted(slices.Concat(p.Rows, p.Generated)) }

// unlisted returns the records that some rows leave out. They answer for the
// folders that they list from, and may list only what is in force.
func (p *Page) unlisted(rows []Row) []*records.Record {
	listed := recordsOf(rows)
	folders := map[string]bool{}
	listsStale := false
	for r := range listed {
		folders[path.Dir(r.Path)] = true
		listsStale = listsStale || r.Standing().Stale()
	}
	var missing []*records.Record
	for _, r := range p.Log.Records {
		if listed[r] || r.Archived || !folders[path.Dir(r.Path)] || !p.Reaches(r) {
			continue
		}
		if wanted := listsStale || !r.Standing().Stale(); wanted && !p.Mentions(r) {
			missing = append(missing, r)
		}
	}
	return missing
}

// Reaches reports whether the page could answer for a record. One in a folder of the log answers for that folder.
func (p *Page) Reaches(r *records.Record) bool {
	return !tree.Within(p.Path, p.Log.Dir) || tree.Within(r.Path, path.Dir(p.Path))
}

// Mentions reports whether the page lists a record in some way that is no row of its own, such as a heading.
// A link far into a sentence lists nothing, and nor does "Superseded by ADR-N" in another record's row.
func (p *Page) Mentions(r *records.Record) bool {
	const longestLead = 24
	found := false
	scan.Occurrences(p.Text, path.Base(r.Path), func(at int) {
		lead := p.Text[source.LineBegin(p.Text, at):at]
		bracket := strings.LastIndexByte(lead, '[')
		isListing := bracket <= longestLead
		if i := slices.IndexFunc(p.Rows, func(row Row) bool { return Holds(row.Span, at) }); i >= 0 {
			isListing = !strings.HasSuffix(lead[:max(bracket, 0)], " by ") && at < p.Rows[i].Cells[0].End()
		}
		found = found || (isListing && !Holds(p.overview, at))
	})
	return found
}

func recordsOf(rows []Row) map[*records.Record]bool {
	set := map[*records.Record]bool{}
	for _, row := range rows {
		set[row.Record] = true
	}
	return set
}

// Untrue returns a row for each record that the page gives another status.
// A true row in adrvet's own table does not excuse one that was written by hand.
func (p *Page) Untrue() []Row {
	return slices.Concat(p.UntrueByHand(), untrue(p.Generated))
}

// UntrueByHand is [Page.Untrue] for the rows outside adrvet's own table.
func (p *Page) UntrueByHand() []Row {
	if p.Marked && !p.KeptByHand() {
		return nil
	}
	return untrue(p.Rows)
}

func untrue(rows []Row) []Row {
	settled := map[*records.Record]bool{}
	for _, row := range rows {
		if Agrees(row.Status, row.Record) {
			settled[row.Record] = true
		}
	}
	var found []Row
	for _, row := range rows {
		if row.Status != "" && row.Record.Status != "" && !settled[row.Record] {
			found = append(found, row)
			settled[row.Record] = true
		}
	}
	return found
}

// Agrees reports whether an index may give a record a status.
func Agrees(status records.Status, r *records.Record) bool {
	// Indexes often have one heading for everything that is no longer in force.
	lapsed := func(s records.Status) bool { return s.Stale() && !s.Dropped() }
	bothLapsed := lapsed(status) && lapsed(r.Status)
	return status != "" && (status == r.Status || status == r.Standing() || bothLapsed)
}

// Listed returns the records that have a row, by number.
func (p *Page) Listed() []*records.Record {
	listed := recordsOf(slices.Concat(p.Rows, p.Generated))
	return slices.DeleteFunc(slices.Clone(p.Log.Records), func(r *records.Record) bool { return !listed[r] })
}
