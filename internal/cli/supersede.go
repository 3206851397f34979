package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/records"
)

func (a *app) supersedeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "supersede N --by M",
		Short: "Replace a record with another",
		Long: `Replace a record with another. Both are changed to say so, and the citations
that are now stale are listed.`,
		Args: cobra.ExactArgs(1),
	}
	by := cmd.Flags().StringSlice("by", nil, "the `record` that replaces it (repeatable)")
	require(cmd, "by")
	return a.writesRecord(cmd, func(w *writer, r *records.Record, _ []string) error {
		if err := needTransition(r, records.Superseded); err != nil {
			return err
		}
		w.refused = r.ID + " was not superseded"
		for _, arg := range *by {
			successor, err := w.record(arg)
			if err == nil {
				err = w.supersede(r, successor)
			}
			if err != nil {
				return err
			}
		}
		if len(w.plan.Paths()) == 0 {
			return refusef("%s is already superseded by that; it can be archived (adrvet archive)", r)
		}
		return nil
	})
}

func (w *writer) supersede(old, successor *records.Record) error {
	switch {
	case old == successor:
		return refusef("%s cannot supersede itself", old)
	case old.Log != successor.Log && old.Typed():
		return refusef("%s is in another log, so it cannot supersede %s", successor.Path, old)
	case successor.Standing().Stale():
		return refusef("%s is %s, so it cannot supersede anything; name a record that is accepted or proposed", successor, successor.Standing())
	}
	e := edit.Of(w.current(successor))
	written := e.Supersedes(old)
	if err := w.apply(e); err != nil {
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

// markSuperseded writes the old record's side.
func (w *writer) markSuperseded(old, successor *records.Record) error {
	e := edit.Of(w.current(old))
	e.SupersededBy(successor)
	if e.Status == records.Proposed {
		e.Note(w.today, records.Superseded, "")
	}
	now, err := w.settle(e, records.Superseded)
	if err == nil && !slices.ContainsFunc(now.Out(records.SupersededBy), func(e *records.Edge) bool { return edit.Names(e, successor) }) {
		err = fmt.Errorf("%s: cannot name %s here so that it reads as the successor; edit it by hand", old.Pos("superseded_by", "status"), successor)
	}
	w.sayf("%s is superseded by %s.", old, successor)
	return err
}
