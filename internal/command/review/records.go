package review

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
)

// A Change is what happened to a record or a constraint.
type Change string

// The changes.
const (
	Removed  Change = "removed"
	Status   Change = "status" // a record's standing is not what it was
	Added    Change = "added"
	Edited   Change = "edited"   // a record's text or path, and not its standing
	Lifted   Change = "lifted"   // a constraint no longer binds
	Proposed Change = "proposed" // a constraint is new in a record that is only proposed
)

// A Record is one that changed. If it was removed, it is named as it was in the base.
type Record struct {
	view.Brief
	Change       Change         `json:"change"`
	Was          records.Status `json:"was"` // its standing in the base
	SupersededBy []string       `json:"superseded_by"`
	Supersedes   []string       `json:"supersedes"` // those that it did not name in the base
	Amends       []string       `json:"amends"`     // likewise
}

// recordChanges returns the records that changed, the gravest changes first.
func recordChanges(base *compare.Base) []Record {
	list := []Record{}
	remains := map[*records.Record]bool{}
	for r := range base.Today.Repo().AllRecords() {
		old := base.Was(r)
		remains[old] = true
		switch {
		case old == nil:
			list = append(list, describe(Added, nil, r))
		case old.Standing() != r.Standing():
			list = append(list, describe(Status, old, r))
		case old.Path != r.Path || textOf(old) != textOf(r):
			list = append(list, describe(Edited, old, r))
		}
	}
	for old := range base.Then.Repo().AllRecords() {
		if !remains[old] {
			list = append(list, describe(Removed, old, old))
		}
	}
	order := []Change{Removed, Status, Added, Edited}
	slices.SortStableFunc(list, func(a, b Record) int {
		return slices.Index(order, a.Change) - slices.Index(order, b.Change)
	})
	return list
}

// textOf returns a record's own text, which is only a part of a file that holds the whole log.
func textOf(r *records.Record) string {
	if r.Shared {
		return printable.OneLine(r.File.Text[r.Body.Start:r.Body.End])
	}
	return r.File.Text
}

// describe tells of a record that was old in the base. That is nil for a new one.
func describe(change Change, old, r *records.Record) Record {
	record := Record{
		Brief:        view.BriefOf(r),
		Change:       change,
		SupersededBy: append([]string{}, records.IDs(r.Successors())...),
		Supersedes:   newTargets(records.Supersedes, old, r),
		Amends:       newTargets(records.Amends, old, r),
	}
	if old != nil {
		record.Was = old.Standing()
	}
	return record
}

func newTargets(field string, old, r *records.Record) []string {
	ids := []string{}
	for _, edge := range r.Out(field) {
		isSame := func(other *records.Edge) bool { return other.Ref == edge.Ref }
		isOld := old != nil && slices.ContainsFunc(old.Out(field), isSame)
		if edge.To != nil && !isOld && !slices.Contains(ids, edge.To.ID) {
			ids = append(ids, edge.To.ID)
		}
	}
	return ids
}

// A Constraint is a line of an adrvet block that was added, lifted or proposed. A lifted one is placed as in the base.
type Constraint struct {
	Change Change `json:"change"`
	Record string `json:"record"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

func constraintChanges(base *compare.Base) []Constraint {
	then := base.Then.Constraints()
	today := base.Today.Constraints()
	list := []Constraint{}
	// An edited line is one lifted and one added. A line that a successor repeats is neither.
	add := func(change Change, lines, others []*constraint.Constraint) {
		for _, c := range compare.Added(others, lines, wording) {
			list = append(list, Constraint{
				Change: change,
				Record: c.Record.ID,
				Path:   c.Pos.Filename,
				Line:   c.Pos.Line,
				Text:   c.Text,
				Reason: c.Reason,
			})
		}
	}
	add(Lifted, then.InForce(), today.InForce())
	add(Added, today.InForce(), then.InForce())
	add(Proposed, proposed(today), proposed(then))
	return list
}

// wording is the same for two lines that mean the same. Their paths start at the folder that the log governs.
func wording(c *constraint.Constraint) ([2]string, bool) {
	return [2]string{c.Record.Log.Root, c.Key()}, true
}

func proposed(set *constraint.Set) []*constraint.Constraint {
	isDecided := func(c *constraint.Constraint) bool { return c.Record.Standing() != records.Proposed }
	return slices.DeleteFunc(slices.Clone(set.All()), isDecided)
}
