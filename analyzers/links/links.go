// Package links checks links and paths to records, and the links in them.
package links

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check links and paths to records, and the links in them

It is a warning if one leads nowhere, in a record or in any other file. If the
record has only moved, there is a fix, unless the path may mean another file, as
/srv/docs/adr/0021-cache.md may. A link to this repository's default branch is
checked too; one to a commit or a tag is not. In code, a path to a record that
the branch deletes is an error.

It is a warning if a link's label opens with one record's id, and the link leads
to another: [ADR-3](0004-queue.md).

It is also a warning if a Markdown record links to any other file that does not
exist, or has a "basis" that is only the path of one. The same goes for a
#fragment that names no heading or anchor, in a link from a record or to one.
These checks leave out records that are no longer in force, files that git
ignores, submodules, placeholders, and what may be a route on a site.

Reported:

	See [the cache](docs/architecture/0021-cache.md).

Passes:

	See [the cache](docs/adr/0021-cache.md).`

// Analyzer is the links rule.
var Analyzer = suite.Rule("links", doc, run)

func run(p *rule.Pass) {
	s := suite.Scope(p) // a dead link is a guess at which record a path meant, and no promise to outsiders
	if s.LacksLog() {   // which the rule unchecked reports
		p.KeepWaivers()
		return
	}
	for r := range p.TypedRecords() {
		checkBasis(p, r)
	}
	targets := &follower{Pass: p, anchors: map[string]*outline.Anchors{}}
	for _, f := range s.Files {
		targets.follow(f)
		for _, dead := range f.DeadLinks {
			checkPath(p, f, dead)
		}
		for _, label := range f.WrongLabels {
			checkLabel(p, f, label)
		}
	}
	for _, f := range suite.Generated(p) {
		for _, dead := range f.DeadLinks {
			checkGenerated(p, f, dead)
		}
	}
}

// checkGenerated reports a generated file's path to a record that the branch deletes.
func checkGenerated(p *rule.Pass, f *cite.File, dead cite.DeadLink) {
	c := f.MentionAt(dead.Path)
	if hiddenBy, _ := c.WeighMissing(true); hiddenBy == "" && dead.Record == nil && suite.AtBase(p, c) != nil {
		p.Reportf(suite.ErrorIf(!f.Prose), c.Pos(), "%s no longer exists%s", dead.Text, suite.Regenerate).
			Until(f.Pos(dead.End)).
			About(dead.Name.ID)
	}
}

// checkPath reports a path that leads nowhere, unless it may be meant to.
func checkPath(p *rule.Pass, f *cite.File, dead cite.DeadLink) {
	record := p.Repo().At(f.Path)
	isHistory := record != nil && !record.Shared && record.Standing().Stale()
	if isHistory && !dead.Linked && dead.Repair == "" {
		return
	}
	c := f.MentionAt(dead.Path)
	hiddenBy, isError := f.HiddenBy(dead), false
	if !f.Prose && dead.Record == nil && suite.AtBase(p, c) != nil { // code cites a record that the branch deletes
		hiddenBy, isError = c.WeighMissing(true)
	}
	if !suite.LeavesAlone(p, c, hiddenBy) {
		report(p, suite.ErrorIf(isError), f, dead)
	}
}

func checkLabel(p *rule.Pass, f *cite.File, label cite.WrongLabel) {
	id := f.Text[label.Start:label.End]
	p.Warnf(f.Pos(label.Start), "the link says %s, but leads to %s", id, label.Target.ID).
		Until(f.Pos(label.End)).
		About(label.Target.ID).
		See(label.Target.Pos(), "%s is here", label.Target)
}

func report(p *rule.Pass, severity finding.Severity, f *cite.File, dead cite.DeadLink) {
	found := p.Reportf(severity, f.Pos(dead.Start), "%s %s", dead.Text, fault(dead))
	found.Until(f.Pos(dead.End)).About(dead.Name.ID)
	if dead.Record != nil {
		found.See(dead.Record.Pos(), "%s is here", dead.Record)
	}
	if dead.Repair != "" && !redirectsEdge(p.Repo().At(f.Path), dead) {
		found.Fix = &finding.Fix{
			Message: "Point at " + dead.Record.Path,
			File:    f.File.File,
			Edits:   []source.Edit{{Start: dead.Start, End: dead.End, New: dead.Repair}},
		}
	}
}

// redirectsEdge reports whether a repair would make a record supersede another one than it does today.
func redirectsEdge(r *records.Record, dead cite.DeadLink) bool {
	if r == nil {
		return false
	}
	line := r.File.Pos(dead.Start).Line
	return slices.ContainsFunc(r.Out(records.Supersedes, records.SupersededBy), func(e *records.Edge) bool {
		mayBeTheLink := e.Number == dead.Name.Number || (e.Number == "" && e.Pos.Line == line)
		return mayBeTheLink && e.To != dead.Record
	})
}

func fault(dead cite.DeadLink) string {
	switch {
	case dead.Record == nil:
		return "does not exist, and no record has that name"
	case dead.Repair == "":
		return "does not exist; " + dead.Record.ID + " is " + dead.Record.Path
	case dead.Text == dead.Record.Path:
		return "leads nowhere, since a link starts from its own page; write " + dead.Repair
	}
	return "does not exist; the record is at " + dead.Record.Path
}
