package author

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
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
	planned := w.planned()
	opts, allFiles := w.judging(planned)
	before, err := w.findings(w.snap, opts, allFiles)
	if err != nil {
		return nil, err
	}
	after, err := w.findings(planned, opts, allFiles)
	if err != nil {
		return nil, err
	}
	var shown, blocking []finding.Finding
	for i, isNew := range w.areNew(before, after) {
		switch f := after.Findings[i]; {
		case isViolation(f) || f.Rule == scope.UncheckedRule: // neither is a fault of the change
			if isNew {
				shown = append(shown, f)
			}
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

func (w *Writer) findings(snap *snapshot.Snapshot, opts check.Options, allFiles bool) (compare.Side, error) {
	if allFiles {
		opts.Paths = snap.Files()
	}
	res, err := check.Run(w.ctx, snap, opts)
	if err != nil {
		return compare.Side{}, err
	}
	return compare.Side{Snapshot: snap, Findings: res.Findings}, nil
}

// areNew says which of the findings after the plan are new. A renumbered record is the subject that it was.
func (w *Writer) areNew(before, after compare.Side) []bool {
	after.Findings = slices.Clone(after.Findings)
	for i, f := range after.Findings {
		id, _, _ := strings.Cut(f.Subject, " ")
		if former, ok := w.formerIDs[id]; ok {
			after.Findings[i].Subject = former + strings.TrimPrefix(f.Subject, id)
		}
	}
	return compare.Change{Before: before, After: after, Origin: w.plan.Origin}.Brings()
}
