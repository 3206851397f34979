package author

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A verdict picks among the findings that there would be after a change.
type verdict func(f finding.Finding, isNew bool) bool

// Judge runs every rule on the planned repository. It returns the findings to
// show, or a [Refusal] with the errors that stand in the way.
func (w *Writer) Judge() ([]finding.Finding, error) {
	if len(w.plan.Paths()) == 0 {
		return nil, nil
	}
	before, err := w.findings(w.snap)
	if err != nil {
		return nil, err
	}
	after, err := w.findings(w.planned())
	if err != nil {
		return nil, err
	}
	var shown, blocking []finding.Finding
	for i, isNew := range novelty(w.plan, before, after) {
		switch f := after[i]; {
		case f.Severity == finding.Error && w.blocks(f, isNew):
			blocking = append(blocking, f)
		case w.shows(f, isNew):
			shown = append(shown, f)
		}
	}
	if len(blocking) > 0 {
		err := fmt.Errorf("%s, since it would have %s", w.refused, suggest.Count(len(blocking), "error"))
		return nil, Refusal{error: err, Findings: blocking}
	}
	return shown, nil
}

func (w *Writer) findings(snap *snapshot.Snapshot) ([]finding.Finding, error) {
	opts := check.Options{Rules: w.rules, Types: check.TypesNever}
	if w.citations {
		opts.Paths = snap.Files()
	}
	res, err := check.Run(w.ctx, snap, opts)
	if err != nil {
		return nil, err
	}
	return res.Findings, nil
}

// novelty says which of the findings after a change are new. Lines move and
// messages quote what changed, so one is new if its file has more of its sort.
func novelty(plan *change.Plan, before, after []finding.Finding) []bool {
	type sort struct {
		rule, file, subject string
		severity            finding.Severity
	}
	sortOf := func(f finding.Finding) sort {
		return sort{rule: f.Rule, file: plan.Origin(f.Pos.Filename), subject: f.Subject, severity: f.Severity}
	}
	type wording struct {
		sort
		message string
	}
	growth := map[sort]int{}
	unmatched := map[wording]int{}
	for _, f := range before {
		growth[sortOf(f)]--
		unmatched[wording{sort: sortOf(f), message: f.Message}]++
	}
	for _, f := range after {
		growth[sortOf(f)]++
	}
	isNew := make([]bool, len(after))
	for i, f := range after {
		same := wording{sort: sortOf(f), message: f.Message}
		if unmatched[same] > 0 {
			unmatched[same]--
		} else {
			isNew[i] = growth[same.sort] > 0
		}
	}
	return isNew
}
