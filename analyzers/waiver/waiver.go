// Package waiver checks waivers and the baseline.
package waiver

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check waivers and the baseline

It is a warning if a waiver gives no reason, names no rule, or no longer excuses
anything, and likewise if a baseline entry is no longer needed. A baseline that
cannot be read is an error.

Reported:

	// adrvet:ignore citation-stale

Passes:

	// adrvet:ignore citation-stale kept for version 1 clients`

// New returns the waiver rule, which runs after the rules whose waivers it judges.
func New(rules []*analysis.Analyzer) *analysis.Analyzer {
	return rule.New("waiver", doc, run, rules...)
}

func run(p *rule.Pass) {
	results := map[string]*rule.Result{}
	for _, res := range rule.Inputs[*rule.Result](p.Analysis) {
		results[res.Rule] = res
	}
	for _, f := range p.Files {
		for _, w := range f.Waivers() {
			check(p, w, results)
		}
	}
	if p.Lead {
		p.Problems(p.Baseline().Problems)
	}
	for _, e := range p.Baseline().Entries {
		res := results[e.Rule]
		gone := p.Lead && (!p.Repo.Has(e.Path) || p.Repo.Gone(e.Path) && !p.Covers(e.Path))
		if res == nil || !gone && (!p.Covers(e.Path) || !judged(p, res, e.Path)) {
			continue
		}
		if idle := p.Baseline().Counts[e.Key] - res.Baselined[e.Key]; idle > 0 {
			p.Warnf(e.Pos, "%s has %s for %q than this entry allows; rewrite the baseline with --write-baseline",
				e.Path, suggest.Count(idle, "fewer "+e.Rule+" finding"), e.Subject).About("baseline")
		}
	}
}

func check(p *rule.Pass, w scan.Waiver, results map[string]*rule.Result) {
	if len(w.Rules) == 0 {
		p.Warnf(w.Pos, "this waiver names no rule; follow it with a rule and a reason")
	} else if w.Reason == "" {
		p.Warnf(w.Pos, "this waiver gives no reason; add one after the rule")
	}
	for _, id := range w.Rules {
		if res := results[id]; res == nil && id != "waiver" {
			p.Warnf(w.Pos, "this waiver names unknown rule %q; %s", id, suggest.Hint(id, slices.Sorted(maps.Keys(results))))
		} else if res != nil && !res.Waived[w.Pos] && judged(p, res, w.Pos.Filename) {
			p.Warnf(w.Pos, "this waiver no longer excuses any %s finding; remove it", id)
		}
	}
}

// judged reports whether this pass saw everything that the rule could find in a file.
func judged(p *rule.Pass, res *rule.Result, file string) bool {
	return !res.Partial && p.Config(file).Lint.Level(res.Rule) != "off"
}
