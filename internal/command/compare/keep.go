package compare

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule/finding"
)

// KeepNew is [Base.KeepNew] for the base of a result. It reads the base only if there is something to compare.
func KeepNew(ctx context.Context, res *check.Result) error {
	if len(res.Findings)+len(res.Excused) == 0 {
		res.Notes = append(res.Notes, baseNotes(res)...)
		return NeedBase(ctx, res.Snapshot)
	}
	base, err := BaseOf(ctx, res.Snapshot)
	if err != nil {
		return err
	}
	return base.KeepNew(ctx, res)
}

// KeepNew drops the findings that the base has too, from a result of checking Today.
// It keeps what could not be checked, however old that is, since anything may be new there.
func (b *Base) KeepNew(ctx context.Context, res *check.Result) error {
	old, err := check.Run(ctx, b.Then, b.optionsLike(res))
	if err != nil {
		return fmt.Errorf("cannot check the base: %w", err)
	}
	b.holdWaivers(res, old)
	// The excused findings are matched too. Otherwise waiving an old one would make room for a new one.
	change := Change{
		Before: Side{Snapshot: b.Then, Findings: slices.Concat(old.Findings, old.Excused)},
		After:  Side{Snapshot: b.Today, Findings: slices.Concat(res.Findings, res.Excused)},
		Origin: b.Origin,
	}
	var kept, excused []finding.Finding
	for i, partner := range match(change.fingerprints()) {
		f := change.After.Findings[i]
		isExcused := i >= len(res.Findings)
		wasExcused := partner >= len(old.Findings)
		switch {
		case isExcused && partner == Unpaired:
			excused = append(excused, f)
		case isExcused:
		case partner == Unpaired || wasExcused || f.Rule == scope.UncheckedRule:
			kept = append(kept, f)
		default:
			res.Older = append(res.Older, f)
		}
	}
	res.Findings = kept
	res.Excused = excused

	if !b.repinned {
		res.Notes = append(res.Notes, baseNotes(res)...)
	}
	wording := func(gap scope.Gap) (string, bool) { return gap.Message, true }
	gaps := Added(res.Unchecked, old.Unchecked, wording)
	switch unread := b.Then.NeedUpstreams(); {
	case unread != nil && b.repinned:
		res.Notes = append(res.Notes, "there is no old pin to compare with, so all of the upstream counts as new")
	case unread != nil:
		res.Notes = append(res.Notes, "an upstream's past is not known, so all of it counts as new: "+unread.Error())
	case len(gaps) > 0 && len(kept) > 0:
		res.Notes = append(res.Notes, "some findings may be old, since the base was not checked in full: "+gaps[0].Message)
	}
	if len(excused) > 0 {
		res.Notes = append(res.Notes, fmt.Sprintf("waivers or the baseline excuse %s, such as %s at %s:%d",
			suggest.Count(len(excused), "new finding"), excused[0].Rule, excused[0].Pos.Filename, excused[0].Pos.Line))
	}
	return nil
}

// optionsLike returns the options that check the base as today was checked.
func (b *Base) optionsLike(res *check.Result) check.Options {
	opts := res.Options
	opts.Rules = rulesToCompare(res)
	isNew := func(file string) bool { return !b.Then.Source().Has(file) }
	paths := slices.DeleteFunc(slices.Concat(opts.Paths, b.gone), isNew)
	slices.Sort(paths)
	opts.Paths = slices.Compact(paths)

	// These look at the work tree itself, and would credit the base with today's faults.
	opts.Uncommitted = false
	opts.AllHistory = false
	opts.Inventory = false
	return opts
}

// rulesToCompare returns the rules that found something today. The others, which may load types, have nothing to match.
func rulesToCompare(res *check.Result) []*analysis.Analyzer {
	found := map[string]bool{}
	for _, f := range slices.Concat(res.Findings, res.Excused) {
		found[f.Rule] = true
	}
	var rules []*analysis.Analyzer
	for _, rule := range res.Options.Rules {
		if !found[scope.RuleID(rule)] {
			continue
		}
		if judgesOthers := slices.Contains(rule.Requires, scope.AfterAll); judgesOthers {
			return res.Options.Rules
		}
		rules = append(rules, rule)
	}
	return rules
}

// baseNotes warns of a base that hides every commit, unless the user chose it.
func baseNotes(res *check.Result) []string {
	base := res.BaseCommit()
	if base.Commit == "" || base.Commit != base.Head || base.Asked == "HEAD" {
		return nil
	}
	return []string{fmt.Sprintf("%s already has every commit here, so only uncommitted changes are new", base.Ref)}
}
