// Package index checks that an index page is up to date.
package index

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that an index page is up to date

An index is a page that sets out to list the records, whatever its name or
folder: it lists most of them, or all of them up to the day that it was last
kept. A page that picks a few, such as "Key decisions", is not one.

It is a warning if an index misses a record, or gives one another status, in a
column, after the link or as the heading above it. It is an error if it holds
the marks of a merge conflict. "adrvet index" mends all three.

Reported, when ADR-7 is superseded:

	| [ADR-7](0007-queue.md) | Use a queue | Accepted |

Passes:

	| [ADR-7](0007-queue.md) | Use a queue | Superseded |`

// Analyzer is the index rule.
var Analyzer = suite.Rule("index", doc, run)

func run(p *rule.Pass) {
	if len(p.Logs()) == 0 {
		return
	}
	s := suite.Scope(p) // this rule must find the same indexes that "adrvet index" rewrites
	// Finding the indexes takes reading every page.
	mayBeIndex := func(file string) bool { return p.Repo().At(file) == nil || p.Repo().At(file).Shared }
	if s.OnlyPaths && !slices.ContainsFunc(s.Paths, mayBeIndex) {
		p.KeepWaivers()
		return
	}
	for _, page := range s.Indexes(s.Context) {
		check(p, page)
	}
}

func check(p *rule.Pass, page *catalog.Page) {
	for _, conflict := range page.Conflicts {
		p.Errorf(page.Pos(conflict.Start), "this index holds the marks of a merge conflict; run adrvet index")
	}
	for _, r := range page.Missing() {
		p.Warnf(source.Start(page.Path), "this index lacks %s, %s", r, r.Path).
			About(r.ID).
			See(r.Pos(), "the record to list")
	}
	for _, row := range page.Untrue() {
		r := row.Record
		p.Warnf(page.Pos(row.Offset), "this index gives %s as %s, but the record says %s", r, row.Status, r.Status).
			About(r.ID).
			See(r.Pos("status"), "the status of %s", r)
	}
}
