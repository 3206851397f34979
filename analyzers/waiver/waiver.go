// Package waiver checks waivers and the baseline.
package waiver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check waivers and the baseline

It is a warning if a waiver is malformed, gives no reason, names no rule, or no
longer excuses anything, and likewise if a baseline entry is no longer needed. A
baseline that cannot be read is an error.

Reported:

	// adrvet:ignore citation-stale

Passes:

	// adrvet:ignore citation-stale kept for version 1 clients`

// New returns the waiver rule, which runs after the rules whose waivers it
// judges. Under adrvet's own drivers those are all the rules of the run.
func New(rules []*analysis.Analyzer) *analysis.Analyzer {
	return suite.Rule("waiver", doc, run, append(slices.Clone(rules), scope.AfterAll)...)
}

func run(p *rule.Pass) {
	s := suite.Scope(p) // no other rule may read what the rules found, or the baseline
	outcomes := map[string]*scope.Outcome{}
	for _, outcome := range s.Outcomes() {
		outcomes[outcome.Rule] = outcome
	}
	for w := range p.Waivers() {
		checkWaiver(p, w, outcomes)
	}
	for _, f := range s.Files {
		for _, pos := range f.MalformedWaivers() {
			p.Warnf(pos, "this is not read as a waiver; write adrvet:ignore RULE REASON, on the line or above it, "+
				"or adrvet:ignore-file RULE REASON")
		}
	}
	if s.OwnsLogs {
		suite.Problems(p, s.Baseline().Problems)
		noteLooseEntries(p, s.Baseline().Entries)
	}
	for _, entry := range s.Baseline().Entries {
		if outcome := outcomes[entry.Rule]; outcome != nil {
			checkEntry(p, s, entry, outcome)
		}
	}
}

func noteLooseEntries(p *rule.Pass, entries []baseline.Entry) {
	isLoose := func(entry baseline.Entry) bool { return entry.Rule == "violation" && entry.Breach == "" }
	if i := slices.IndexFunc(entries, isLoose); i >= 0 {
		p.Notef("%s does not say which breach of a constraint each entry excuses; rewrite it with --write-baseline",
			entries[i].Pos.Filename)
	}
}

func checkWaiver(p *rule.Pass, w graph.Waiver, outcomes map[string]*scope.Outcome) {
	if len(w.Rules) == 0 {
		p.Warnf(w.Pos, "this waiver names no rule; follow it with a rule and a reason")
	} else if w.Reason == "" {
		p.Warnf(w.Pos, "this waiver gives no reason; add one after the rule")
	}
	for _, id := range w.Rules {
		switch outcome := outcomes[id]; {
		case id == "waiver": // this rule has no outcome yet
		case outcome == nil:
			known := slices.Sorted(maps.Keys(outcomes))
			p.Warnf(w.Pos, "this waiver names unknown rule %q; %s", id, suggest.Hint(id, known))
		case !outcome.Waived[w.Pos] && sawAll(p, outcome, w.Pos.Filename):
			p.Warnf(w.Pos, "this waiver no longer excuses any %s finding; remove it", id)
		}
	}
}

func checkEntry(p *rule.Pass, s *scope.Scope, entry baseline.Entry, outcome *scope.Outcome) {
	checked := s.Covers(entry.Path) && sawAll(p, outcome, entry.Path)
	if !checked && !isGone(s, entry.Path) {
		return
	}
	if idle := s.Baseline().Counts[entry.Key] - outcome.Baselined[entry.Key]; idle > 0 {
		fewer := suggest.Count(idle, "fewer "+entry.Rule+" finding")
		if entry.Subject != "" {
			fewer += fmt.Sprintf(" for %q", entry.Subject)
		}
		p.Warnf(entry.Pos, "%s has %s than this entry allows; rewrite the baseline with --write-baseline",
			entry.Path, fewer).About("baseline")
	}
}

// isGone reports whether a file was deleted, and it falls to this pass to say so.
func isGone(s *scope.Scope, file string) bool {
	if !s.OwnsLogs {
		return false
	}
	return !s.Source().Has(file) || (s.Source().Gone(file) && !s.Covers(file))
}

// sawAll reports whether this pass saw everything that a rule could find in a file.
func sawAll(p *rule.Pass, outcome *scope.Outcome, file string) bool {
	skipped := outcome.Partial || (outcome.SkippedGo && strings.HasSuffix(file, ".go"))
	return !skipped && p.Config(file).Lint.Level(outcome.Rule) != "off"
}
