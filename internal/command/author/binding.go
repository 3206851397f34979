package author

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// judging returns how to check the change. New constraints widen that to all the code.
func (w *Writer) judging(planned *snapshot.Snapshot) (opts check.Options, allFiles bool) {
	opts = check.Options{Rules: w.rules, Types: check.TypesNever}
	binding := w.newlyBinding(planned)
	if slices.ContainsFunc(binding, (*constraint.Constraint).NeedsTypes) {
		opts.Types = check.TypesIfRequired
	}
	return opts, w.citations || len(binding) > 0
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

// needAgreement refuses a change after which no code could keep all the constraints. Afterwards
// it may be too late to mend that, since a frozen record cannot gain a lift.
func (w *Writer) needAgreement() error {
	if len(w.plan.Paths()) == 0 {
		return nil
	}
	planned := w.planned()
	added := w.newlyBinding(planned)
	if len(added) == 0 {
		return nil
	}
	inForce := planned.Constraints().InForce()
	for _, c := range added {
		for _, old := range inForce {
			conflict := c.ConflictWith(old)
			if conflict == constraint.NoConflict || old.Record == c.Record {
				continue
			}
			said := fmt.Sprintf("%s says `%s`, while %s still says `%s`; to end that, add `lift %[3]s %[4]s` to %[1]s",
				c.Record, c, old.Record, old)
			if conflict == constraint.CertainConflict {
				return refusef("%s, since no code could keep both constraints: %s", w.refused, said)
			}
			w.notef("%s", said)
		}
	}
	return nil
}
