package author

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A reach is how much of the code a change is judged against.
type reach struct {
	allFiles bool
	types    check.Types
}

// reachOf widens the judging to all that the constraints which the plan puts in force are about.
func (w *Writer) reachOf(planned *snapshot.Snapshot) reach {
	r := reach{allFiles: w.citations, types: check.TypesNever}
	for _, c := range w.newlyBinding(planned) {
		r.allFiles = true
		if c.NeedsTypes() {
			r.types = check.TypesIfRequired
		}
	}
	return r
}

// newlyBinding returns the forbid and require lines that bind after the plan, and did not before.
func (w *Writer) newlyBinding(planned *snapshot.Snapshot) []*constraint.Constraint {
	if !planned.MayHaveConstraints() {
		return nil
	}
	type line struct{ path, record, key string }
	bound := map[line]bool{}
	for _, c := range w.snap.Constraints().InForce() {
		bound[line{path: c.Record.Path, record: c.Record.ID, key: c.Key()}] = true
	}
	return slices.DeleteFunc(planned.Constraints().InForce(), func(c *constraint.Constraint) bool {
		return !c.Checks() || bound[line{path: w.plan.Origin(c.Record.Path), record: c.Record.ID, key: c.Key()}]
	})
}

// isViolation reports whether a finding is of code that breaks a constraint.
// That refuses no change to the log, since a decision comes before the code that follows it.
func isViolation(f finding.Finding) bool { return f.Rule == "violation" }

// announceViolations introduces the violations among what a change leaves to deal with.
func (w *Writer) announceViolations(findings []finding.Finding) {
	violations := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !isViolation(f) })
	if len(violations) > 0 {
		w.sayf("The code does not keep the new constraints yet: %s to fix or waive.",
			suggest.Count(len(violations), "violation"))
	}
}
