package cli

import (
	"slices"

	"github.com/adrvet/adrvet/internal/change"
	"github.com/adrvet/adrvet/internal/check"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/scope"
	"github.com/adrvet/adrvet/records"
)

func (w *writer) findings(repo *records.Repo) ([]finding.Finding, error) {
	opts := &scope.Options{Repo: repo}
	if w.citations {
		opts.Files = repo.Files
	}
	res, err := check.Run(opts)
	if err != nil {
		return nil, err
	}
	return res.Findings, nil
}

// judge returns the findings that the plan would add, and the errors that refuse it.
func (w *writer) judge() (added, blocking []finding.Finding, err error) {
	before, err := w.findings(w.repo)
	if err != nil {
		return nil, nil, err
	}
	after, err := w.findings(w.planned())
	if err != nil {
		return nil, nil, err
	}
	isNew := novelty(w.plan, before, after)
	for i, f := range after {
		if f.Severity == finding.Error && w.blocks(f, isNew[i]) {
			blocking = append(blocking, f)
			continue
		}
		// Code is scanned on disk, where the paths that the plan repairs are still dead.
		if isNew[i] && (f.Rule != "links" || !slices.Contains(w.plan.Paths(), f.Pos.Filename)) {
			added = append(added, f)
		}
	}
	return added, blocking, nil
}

// novelty says which of the findings after a change are new. Lines move and
// messages quote what changed, so one is new if its file has more of its sort.
func novelty(plan *change.Plan, before, after []finding.Finding) []bool {
	type sort struct {
		rule, file, subject string
		severity            finding.Severity
	}
	sortOf := func(f finding.Finding) sort { return sort{f.Rule, plan.Origin(f.Pos.Filename), f.Subject, f.Severity} }
	growth, messages := map[sort]int{}, map[sort][]string{}
	for _, f := range before {
		growth[sortOf(f)]--
		messages[sortOf(f)] = append(messages[sortOf(f)], f.Message)
	}
	for _, f := range after {
		growth[sortOf(f)]++
	}
	isNew := make([]bool, len(after))
	for i, f := range after {
		s := sortOf(f)
		if old := slices.Index(messages[s], f.Message); old >= 0 {
			messages[s] = slices.Delete(messages[s], old, old+1)
		} else {
			isNew[i] = growth[s] > 0
		}
	}
	return isNew
}
