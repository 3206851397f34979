// Package drift checks that the code still has what a record names.
package drift

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/drift"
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
	s := suite.Scope(p) // the public API has the base, and not each commit
	if !s.AllHistory {
		p.KeepWaivers() // one may excuse an older commit
	}
	list := slices.DeleteFunc(slices.Collect(p.Records()), isExempt)
	if len(list) == 0 {
		return
	}
	find := sinceBase
	if s.AllHistory {
		find = inAllHistory
	}
	for _, d := range find(p, s, list) {
		report(p, d)
	}
}

func isExempt(r *records.Record) bool {
	return !r.InForce() || r.Log.Config.Lint.Level("drift") == "off"
}

// sinceBase looks at the work in hand. Nobody asked for that, so what it cannot see is only a note.
func sinceBase(p *rule.Pass, s *scope.Scope, list []*records.Record) []drift.Drift {
	h := s.History()
	if h.Base().Head == "" {
		return nil
	}
	commits := history.Range{Uncommitted: s.Uncommitted}
	if h.Base().Asked == "" {
		commits.Limit = longestBranch
	}
	found, err := drift.Find(p.Context(), p.Repo(), h, list, commits)
	if err != nil {
		p.Notef("drift could not read the commits since the base: %v", err)
	}
	if commits.Limit > 0 && found.Commits >= commits.Limit {
		p.Notef("drift read only the last %d commits of this branch; --base or --history reads more", commits.Limit)
	}
	return found.Drifts
}

// inAllHistory looks at every commit that the clone has, and says what it lacks.
func inAllHistory(p *rule.Pass, s *scope.Scope, list []*records.Record) []drift.Drift {
	h := s.History()
	at := source.Start(p.Logs()[0].Dir)
	if h.Base().Head == "" {
		suite.Unseenf(p, at, "drift read no commits, since %s", h.Gap())
		return nil
	}
	if h.Shallow() {
		suite.Unseenf(p, at, "drift read only some commits, since this is a shallow clone; run git fetch --unshallow")
	}

	lacking, err := h.Lacking()
	if err != nil {
		suite.Unseenf(p, at, "drift could not read history: %v", err)
		return nil
	}
	const leftOut = "drift left out %s of which this clone lacks a version, such as %s"
	count := suggest.Count(len(lacking), "file")
	if i := slices.IndexFunc(lacking, drift.IsOwnCode); i >= 0 {
		suite.Unseenf(p, at, leftOut, count, lacking[i])
	} else if len(lacking) > 0 {
		p.Notef(leftOut, count, lacking[0])
	}

	commits := history.Range{All: true, Uncommitted: true, Except: lacking, Progress: s.Progress}
	found, err := drift.Find(p.Context(), p.Repo(), h, list, commits)
	if err != nil {
		suite.Unseenf(p, at, "drift could not read history: %v", err)
	}
	return found.Drifts
}
