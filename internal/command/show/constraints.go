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

// constraintsOf lists the lines of each record. It checks those that bind, or that would once it is accepted.
func constraintsOf(
	ctx context.Context, snap *snapshot.Snapshot, list ...*records.Record,
) (map[*records.Record][]view.Constraint, error) {
	set := snap.Constraints()
	lines := map[*records.Record][]view.Constraint{}
	var live []*constraint.Constraint
	for _, r := range list {
		lines[r] = unreadLines(set, r)
		for _, c := range set.Of(r) {
			if end := endOf(set, c); end != "" {
				lines[r] = append(lines[r], view.CheckedLine(&verify.Result{Constraint: c, Gaps: []string{end}}))
			} else {
				live = append(live, c)
			}
		}
	}
	results, err := verify.Check(ctx, snap, live, verify.Options{Explain: true})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		line := view.CheckedLine(result)
		line.Binds = set.Binds(result.Constraint)
		lines[result.Constraint.Record] = append(lines[result.Constraint.Record], line)
	}
	for _, own := range lines {
		slices.SortStableFunc(own, func(a, b view.Constraint) int { return cmp.Compare(a.Line, b.Line) })
	}
	return lines, nil
}

// unreadLines returns the lines of a record that were meant as constraints, and could not be read.
func unreadLines(set *constraint.Set, r *records.Record) []view.Constraint {
	lines := []view.Constraint{}
	if r.File == nil {
		return lines
	}
	blocks := set.Blocks(r)
	for _, problem := range slices.Concat(blocks.Problems, blocks.Misspelt) {
		text := strings.TrimSpace(r.File.Line(problem.Pos.Line))
		lines = append(lines, view.UncheckedLine(problem.Pos.Line, text, problem.Message))
	}
	return lines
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
