package show

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// constraintsOf checks the lines of a record that bind, or that would once it is accepted, and lists them all.
func constraintsOf(ctx context.Context, snap *snapshot.Snapshot, r *records.Record) ([]view.Constraint, error) {
	list := []view.Constraint{}
	if r.File == nil {
		return list, nil
	}
	set := snap.Constraints()
	var live []*constraint.Constraint
	for _, c := range set.Of(r) {
		if end := endOf(set, c); end != "" {
			line := view.CheckedLine(&verify.Result{Constraint: c, Gaps: []string{end}})
			list = append(list, line)
		} else {
			live = append(live, c)
		}
	}
	results, err := verify.Check(ctx, snap, live, verify.Options{Explain: true})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		line := view.CheckedLine(result)
		line.Binds = set.Binds(result.Constraint)
		list = append(list, line)
	}
	blocks := set.Blocks(r)
	for _, problem := range slices.Concat(blocks.Problems, blocks.Misspelt) {
		text := strings.TrimSpace(r.File.Line(problem.Pos.Line))
		list = append(list, view.UncheckedLine(problem.Pos.Line, text, problem.Message))
	}
	slices.SortStableFunc(list, func(a, b view.Constraint) int { return cmp.Compare(a.Line, b.Line) })
	return list, nil
}

// endOf says why a line is history, or returns "".
func endOf(set *constraint.Set, c *constraint.Constraint) string {
	r := c.Record
	switch {
	case c.Verb == constraint.Lift:
		return "" // it outlasts its record
	case r.Standing().Stale():
		return fmt.Sprintf("%s is %s", r, r.Standing())
	case r.Cuts() != nil:
		return "its capability is cut"
	case set.EndedBy(c) != nil:
		return "ended by " + set.EndedBy(c).ID
	}
	return ""
}
