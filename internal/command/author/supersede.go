package author

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Supersede replaces a record, and writes both sides.
func (w *Writer) Supersede(old *records.Record, successors []*records.Record) error {
	if err := needTransition(old, records.Superseded); err != nil {
		return err
	}
	isDecided := func(r *records.Record) bool { return r.Status != records.Proposed }
	binds := func(c *constraint.Constraint) bool { return c.Checks() && w.snap.Constraints().Binds(c) }
	// A proposal must not end a constraint, so the old record then waits for accept to mark it.
	waits := !slices.ContainsFunc(successors, isDecided) && slices.ContainsFunc(w.snap.Constraints().Of(old), binds)
	for _, successor := range records.Sorted(successors) {
		if err := w.supersede(old, successor, waits); err != nil {
			return err
		}
	}
	if len(w.plan.Paths()) == 0 && !waits {
		return refusef("%s is already superseded by that; it can be archived (adrvet archive)", old)
	}
	// If one side said so already, the stale citations are not new.
	w.shows = func(f finding.Finding, isNew bool) bool {
		return isNew || f.Rule == "citation-stale" && w.about(f, old)
	}
	w.refused = old.ID + " was not superseded"
	return nil
}

// about reports whether a finding in code concerns a record, and not its namesake in another log.
func (w *Writer) about(f finding.Finding, r *records.Record) bool {
	return f.Subject == r.ID && slices.Contains(w.repo.LogsFor(f.Pos.Filename), r.Log)
}

func (w *Writer) supersede(old, successor *records.Record, waits bool) error {
	switch {
	case old == successor:
		return refusef("%s cannot supersede itself", old)
	case old.Log != successor.Log && old.Typed():
		return refusef("%s is in another log, so it cannot supersede %s", successor.Path, old)
	case successor.Standing().Stale():
		return refusef("%s is %s, so it cannot supersede anything; name a record that is accepted or proposed",
			successor, successor.Standing())
	}
	e := edit.Of(w.current(successor))
	written := e.Supersedes(old)
	if err := w.apply(e); err != nil {
		return err
	}
	switch {
	case waits && !written:
		return refusef("%s is only proposed, and would end the constraints of %s; accept it first", successor, old)
	case waits:
		w.sayf("%s stays in force, with its constraints, until adrvet accept %s supersedes it.", old, successor)
		return nil
	}
	if err := w.noteEndOfConstraints(old, successor); err != nil {
		return err
	}
	if err := w.markSuperseded(old, successor); err != nil {
		return err
	}
	if !written {
		w.sayf("%s is unchanged, since its format has no field for what it supersedes.", successor)
	}
	if successor.Status == records.Proposed {
		w.sayf("%s is still proposed; adrvet accept %[1]s puts it in force.", successor)
	}
	return nil
}

// noteEndOfConstraints appends the note that a frozen record needs if no new decision ends its constraints.
func (w *Writer) noteEndOfConstraints(old, successor *records.Record) error {
	now := w.current(old)
	hasConstraints := now.Status == records.Accepted && constraint.Parse(now).Checks()
	if !hasConstraints || !frozentext.IsFrozen(now) || successor.Status == records.Proposed {
		return nil
	}
	e := edit.Of(now)
	e.Note(w.today, records.Superseded, "")
	return w.apply(e)
}

// markSuperseded writes the old record's side.
func (w *Writer) markSuperseded(old, successor *records.Record) error {
	e := edit.Of(w.current(old))
	e.SupersededBy(successor)
	if e.Status == records.Proposed {
		e.Note(w.today, records.Superseded, "")
	}
	now, err := w.settle(e, records.Superseded)
	namesSuccessor := func(edge *records.Edge) bool { return edit.Names(edge, successor) }
	if err == nil && !slices.ContainsFunc(now.Out(records.SupersededBy), namesSuccessor) {
		err = fmt.Errorf("%s: cannot name %s here so that it reads as the successor; edit it by hand",
			old.Pos("superseded_by", "status"), successor)
	}
	w.sayf("%s is superseded by %s.", old, successor)
	return err
}
