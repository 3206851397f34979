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
			line := lineOf(set, c, verify.NotChecked)
			line.Notes = []string{end}
			list = append(list, line)
		} else {
			live = append(live, c)
		}
	}
	results, err := verify.Check(ctx, snap, live, verify.Options{})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		list = append(list, checkedLine(set, result))
	}
	blocks := set.Blocks(r)
	for _, problem := range slices.Concat(blocks.Problems, blocks.Misspelt) {
		list = append(list, view.Constraint{
			Line:       problem.Pos.Line,
			Text:       strings.TrimSpace(r.File.Line(problem.Pos.Line)),
			Verdict:    string(verify.NotChecked),
			Violations: []view.Violation{},
			Notes:      []string{problem.Message},
		})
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

func lineOf(set *constraint.Set, c *constraint.Constraint, verdict verify.Verdict) view.Constraint {
	line := view.Constraint{
		Line:       c.Pos.Line,
		Text:       c.Text,
		Reason:     c.Reason,
		Binds:      set.Binds(c),
		Violations: []view.Violation{},
	}
	if c.Checks() {
		line.Verdict = string(verdict)
	}
	return line
}

func checkedLine(set *constraint.Set, result *verify.Result) view.Constraint {
	line := lineOf(set, result.Constraint, result.Verdict())
	line.Notes = append([]string{}, slices.Concat(result.Problems, result.Gaps, result.Notes)...)
	for _, f := range result.Violations {
		line.Violations = append(line.Violations, view.Violation{
			Path:    f.Pos.Filename,
			Line:    f.Pos.Line,
			Column:  f.Pos.Column,
			Message: result.Offence(f),
		})
	}
	return line
}
