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
	folders := map[string]bool{}
	for _, row := range log.Rows(page) {
		rows[row.Record], folders[path.Dir(row.Record.Path)] = append(rows[row.Record], row), true
	}
	// A page answers for the folders that it lists from. Some list only what is in force.
	var missing []*records.Record
	listsStale := slices.ContainsFunc(log.Records, func(r *records.Record) bool { return rows[r] != nil && r.Standing().Stale() })
	for _, r := range log.Records {
		if rows[r] == nil && folders[path.Dir(r.Path)] && tree.Within(r.Path, path.Dir(page.Path)) && !r.Archived &&
			(listsStale || !r.Standing().Stale()) && !strings.Contains(page.Text, path.Base(r.Path)) {
			missing = append(missing, r)
		}
	}
	if len(missing) >= len(rows) {
		return
	}
	for _, r := range missing {
		p.Warnf(source.Start(page.Path), "this index lacks %s, %s", r, r.Path).About(r.ID)
	}
	for r, listed := range rows {
		listed = slices.DeleteFunc(listed, func(row records.Row) bool { return row.Status == "" })
		if r.Status != "" && len(listed) > 0 && !slices.ContainsFunc(listed, agrees) {
			p.Warnf(listed[0].Pos, "this index gives %s as %s, but the record says %s", r, listed[0].Status, r.Status).About(r.ID)
		}
	}
}

func agrees(row records.Row) bool {
	r := row.Record
	// Indexes often have one heading for everything that is no longer in force.
	return row.Status == r.Status || row.Status == r.Standing() || row.Status.Stale() && r.Status.Stale() && !row.Status.Dropped() && !r.Status.Dropped()
}
