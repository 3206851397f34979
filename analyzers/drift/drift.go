// Package drift checks that the code still has what a record names.
package drift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/drift"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that the code still has what a record names

It is a warning when a record in force names, in backticks or a link, a path or
a declaration that the code had and has lost. Update the record, amend it, or
supersede it. There is one finding for each record and removing commit.

The rule looks at the commits since the base, and with "check --history" at all
of them. It is silent where the record tells of the past or of a removal, and
where the commit cites or edits the record. A renamed path has a fix, unless
"frozen" forbids the edit.

Reported, once a commit deletes the function:

	Every job is queued through ` + "`EnqueueOnce`" + `.

Passes:

	` + "`EnqueueOnce`" + ` was removed, since the queue now drops repeats.`

// Analyzer is the drift rule.
var Analyzer = suite.Rule("drift", doc, run)

// longestBranch keeps a plain check quick on a branch that lives for years, such as a release's.
const longestBranch = 200

func run(p *rule.Pass) {
	s := suite.Scope(p)
	if !s.AllHistory {
		p.KeepWaivers() // one may excuse an older commit
	}
	list := slices.DeleteFunc(slices.Collect(p.Records()), isExempt)
	if len(list) == 0 {
		return
	}
	h := s.History()
	if s.AllHistory {
		requireHistory(p, h)
	}
	if h.Base().Head == "" {
		return
	}

	commits := history.Range{All: s.AllHistory, Uncommitted: s.AllHistory || s.Uncommitted, Progress: s.Progress}
	if !commits.All && h.Base().Asked == "" {
		commits.Limit = longestBranch
	}
	found, err := drift.Find(p.Repo(), h, list, commits)
	switch {
	case err != nil && commits.All:
		p.Uncheckedf(source.Start(p.Logs()[0].Dir), "drift could not read history: %v", err)
	case err != nil:
		p.Notef("drift could not read the commits since the base: %v", err)
	case commits.Limit > 0 && found.Commits >= commits.Limit:
		p.Notef("drift read only the last %d commits of this branch; --base or --history reads more", commits.Limit)
	}
	for _, d := range found.Drifts {
		report(p, d)
	}
}

func isExempt(r *records.Record) bool {
	return !drift.InForce(r) || r.Log.Config.Lint.Level("drift") == "off"
}

// requireHistory says so if the user asked for all of history, and some is missing.
func requireHistory(p *rule.Pass, h *history.History) {
	at := source.Start(p.Logs()[0].Dir)
	switch {
	case h.Base().Head == "":
		p.Uncheckedf(at, "drift read no commits, since %s", h.Gap())
	case h.Shallow():
		p.Uncheckedf(at, "drift read only some commits, since this is a shallow clone; run git fetch --unshallow")
	}
}

func report(p *rule.Pass, d drift.Drift) {
	first := d.Losses[0]
	file := d.Record.File
	found := p.Warnf(file.Pos(first.Start), "%s names %s, which %s%s", d.Record, first.Text, fate(d), others(d)).
		Until(file.Pos(first.End)).
		About(d.Record.ID)
	for _, loss := range d.Losses[1:] {
		found.See(file.Pos(loss.Start), "%s is named here", loss.Text)
	}
	found.Fix = repoint(d)
}

// fate says what became of the first name: "commit 1a2b3c4d5 renamed to store/disk.go".
func fate(d drift.Drift) string {
	const shortID = 9
	who := "an uncommitted edit"
	if d.Commit.ID != "" {
		who = "commit " + d.Commit.ID[:shortID]
	}
	switch first := d.Losses[0]; {
	case first.Kind == named.Identifier:
		return who + " removed from " + first.Was
	case first.Now != "":
		return who + " renamed to " + first.Now
	}
	return who + " deleted"
}

// others lists the rest of the names: "; also gone: openStore, store/disk.go (now store/file.go)".
func others(d drift.Drift) string {
	const most = 5
	var names []string
	seen := map[string]bool{identity(d.Losses[0]): true}
	for _, loss := range d.Losses {
		if seen[identity(loss)] {
			continue
		}
		seen[identity(loss)] = true
		if loss.Now == "" {
			names = append(names, loss.Text)
		} else {
			names = append(names, fmt.Sprintf("%s (now %s)", loss.Text, loss.Now))
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) > most:
		return "; also gone: " + strings.Join(names[:most], ", ") + " and " + suggest.Count(len(names)-most, "other")
	}
	return "; also gone: " + strings.Join(names, ", ")
}

// identity is the same for two spellings of a path, such as a link's text and its target.
func identity(loss drift.Loss) string {
	if loss.Kind == named.Identifier {
		return loss.Text
	}
	return loss.Was
}
