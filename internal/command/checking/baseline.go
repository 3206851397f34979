package checking

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A SavedBaseline is a baseline that was just written.
type SavedBaseline struct {
	Path  string // from the root
	Count int    // of the findings that it excuses
	Named bool   // by the user or by adr.yaml; otherwise no check will read it yet
}

// planBaseline makes a run's findings its baseline. The run must have had NoBaseline set, and covered the paths.
func planBaseline(plan *change.Plan, res *check.Result, paths Paths) (SavedBaseline, error) {
	if !paths.Covers(".") {
		return SavedBaseline{}, fmt.Errorf(
			"--write-baseline would drop the entries outside %s; run it on the whole repository", suggest.Join(paths, "and"))
	}
	if reason := whyBlind(res); reason != "" {
		return SavedBaseline{}, fmt.Errorf("the baseline was not written, since %s", reason)
	}
	counts := entriesFor(res)
	saved := SavedBaseline{Path: baseline.DefaultFile}
	if named := res.BaselineFiles(res.Options.BaselineFile); len(named) > 0 {
		saved = SavedBaseline{Path: named[0], Named: true}
	}
	for _, count := range counts {
		saved.Count += count
	}
	return saved, plan.Rewrite(saved.Path, func(old *source.File) ([]byte, error) {
		if old.Text != "" && !baseline.Is(old.Text) {
			return nil, fmt.Errorf("%s is not a baseline, so it was not overwritten", saved.Path)
		}
		return baseline.EncodeCounts(keepUnseen(counts, old, res.Unchecked)), nil
	})
}

// whyBlind says what a run was asked to check and did not, or returns "".
func whyBlind(res *check.Result) string {
	for _, f := range res.Findings {
		if f.Rule == scope.UncheckedRule && f.Severity == finding.Error {
			return f.Message
		}
	}
	skipsTypes := res.Options.Types == check.TypesNever && len(res.GoModules()) > 0
	if skipsTypes && slices.ContainsFunc(res.Constraints().InForce(), (*constraint.Constraint).NeedsTypes) {
		return "--types=false leaves out some constraints; run it without that"
	}
	return ""
}

// entriesFor counts a run's findings. What it could not check is no finding to live with.
func entriesFor(res *check.Result) map[baseline.Key]int {
	counts := map[baseline.Key]int{}
	for _, f := range res.Findings {
		if f.Rule != scope.UncheckedRule {
			counts[baseline.KeyOf(f)]++
		}
	}
	return counts
}

// keepUnseen adds the old entries of the rules that did not see everything, since their findings may still be there.
func keepUnseen(counts map[baseline.Key]int, old *source.File, gaps []scope.Gap) map[baseline.Key]int {
	entries, _ := baseline.Decode(old) // one that is broken excused nothing
	for _, entry := range entries {
		hides := func(gap scope.Gap) bool { return gap.Rule == "" || gap.Rule == entry.Rule }
		if slices.ContainsFunc(gaps, hides) {
			counts[entry.Key] = max(counts[entry.Key], entry.Count)
		}
	}
	return counts
}
