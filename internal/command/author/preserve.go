package author

// This file holds a change that only rearranges the log, such as a split, to deciding nothing:
// the same constraints bind afterwards, and the same findings are excused.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
)

// preserve refuses a rearrangement that changes what binds, and has the excuses follow their findings.
func (w *Writer) preserve(remedy string) error {
	if err := w.needSameConstraints(remedy); err != nil {
		return err
	}
	return w.carryExcuses()
}

func (w *Writer) needSameConstraints(remedy string) error {
	if !w.snap.MayHaveConstraints() {
		return nil
	}
	before := w.snap.Constraints().InForce()
	after := slices.DeleteFunc(w.planned().Constraints().InForce(), func(c *constraint.Constraint) bool {
		was := w.repo.At(w.plan.Origin(c.Record.Path))
		return was != nil && was.Status == "" && c.Record.Status == records.Accepted // the user gave it that status
	})
	wording := func(c *constraint.Constraint) (string, bool) { return c.Key(), true }
	inRecord := func(c *constraint.Constraint) (string, bool) { return w.origin(c.Record.Path) + "\n" + c.Key(), true }
	renumbered := func(c *constraint.Constraint) (string, bool) { return withoutNumbers(c.Key()), true }

	if lost := compare.Added(after, before, inRecord, wording, renumbered); lost != nil {
		return refusef("%s, since `%s` of %s would no longer bind; %s", w.refused, lost[0], lost[0].Record, remedy)
	}
	if gained := compare.Added(before, after, inRecord, wording, renumbered); gained != nil {
		return refusef("%s, since `%s` would bind again; %s", w.refused, gained[0], remedy)
	}
	return nil
}

// origin returns the file that holds today what a file of the plan will hold.
func (w *Writer) origin(file string) string {
	if from, ok := w.splitFrom[file]; ok {
		return from
	}
	return w.plan.Origin(file)
}

// withoutNumbers is the same for two texts that differ only in the numbers of records.
func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}
