// Package index checks that an index page is up to date.
package index

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that an index page is up to date

A README or index in the log's folder counts as an index if it lists most of
the records there. It is a warning if it misses one, or gives one another
status, in a column, after the link or as the heading above it.

Reported, when ADR-7 is superseded:

	| [ADR-7](0007-queue.md) | Use a queue | Accepted |

Passes:

	| [ADR-7](0007-queue.md) | Use a queue | Superseded |`

// Analyzer is the index rule.
var Analyzer = suite.Rule("index", doc, run)

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		for _, name := range log.Pages {
			if page := suite.Scope(p).File(name); page != nil {
				check(p, log, page.File.File)
			}
		}
	}
}

func check(p *rule.Pass, log *records.Log, page *source.File) {
	rows := map[*records.Record][]records.Row{}
	for _, row := range log.Rows(page) {
		rows[row.Record] = append(rows[row.Record], row)
	}
	missing := unlisted(log, page, rows)
	if len(missing) >= len(rows) {
		return // the page is a selection, not an index
	}
	for _, r := range missing {
		p.Warnf(source.Start(page.Path), "this index lacks %s, %s", r, r.Path).
			About(r.ID).
			See(r.Pos(), "the record to list")
	}
	for r, listed := range rows {
		listed = slices.DeleteFunc(listed, func(row records.Row) bool { return row.Status == "" })
		if r.Status != "" && len(listed) > 0 && !slices.ContainsFunc(listed, agrees) {
			p.Warnf(listed[0].Pos, "this index gives %s as %s, but the record says %s", r, listed[0].Status, r.Status).
				About(r.ID).
				See(r.Pos("status"), "the status of %s", r)
		}
	}
}

// unlisted returns the records that a page should have a row for, and does not.
// A page answers for the folders that it lists from. Some list only what is in force.
func unlisted(log *records.Log, page *source.File, rows map[*records.Record][]records.Row) []*records.Record {
	folders := map[string]bool{}
	listsStale := false
	for r := range rows {
		folders[path.Dir(r.Path)] = true
		if r.Log == log && r.Standing().Stale() {
			listsStale = true
		}
	}
	var missing []*records.Record
	for _, r := range log.Records {
		inReach := folders[path.Dir(r.Path)] && tree.Within(r.Path, path.Dir(page.Path))
		wanted := !r.Archived && (listsStale || !r.Standing().Stale())
		if rows[r] == nil && inReach && wanted && !strings.Contains(page.Text, path.Base(r.Path)) {
			missing = append(missing, r)
		}
	}
	return missing
}

// agrees reports whether a row gives its record's status.
func agrees(row records.Row) bool {
	r := row.Record
	// Indexes often have one heading for everything that is no longer in force.
	lapsed := func(s records.Status) bool { return s.Stale() && !s.Dropped() }
	bothLapsed := lapsed(row.Status) && lapsed(r.Status)
	return row.Status == r.Status || row.Status == r.Standing() || bothLapsed
}
