package author

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/command/draft"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/alternative"
	"github.com/adrvet/adrvet/records"
)

// A Waiver is the user's leave to pass a gate. The record keeps it.
type Waiver struct {
	Force  bool
	Reason string // "" for a backfill
}

// gateAlternatives keeps a conclusion from being written before anything was weighed.
func (w *Writer) gateAlternatives(e *edit.Record, waiver Waiver) error {
	const gate = "alternatives"
	config := e.Log.Config
	isError := cmp.Or(config.Lint.Level(gate), "error") == "error"
	decides := e.Kind() == nil || e.Kind().IsDecision()
	if config.Policy.Alternatives == nil || !isError || !decides {
		return nil
	}
	weighing := alternative.Read(e.Record)
	if weighing.Decision == "" || len(weighing.Alternatives) > 0 {
		return nil
	}
	if !waiver.Force {
		return refusef("the record was not written, since it has a decision and no alternatives; " +
			"list what was weighed, if only the chosen option, or give --force for a backfill")
	}
	e.Waive(gate, cmp.Or(waiver.Reason, "backfilled, and written with --force on "+w.today))
	w.sayf("A waiver of the %s rule is recorded at its end.", gate)
	return nil
}

// needGoverns fails if the block that a draft starts would not be read, as after a fence that is never closed.
func needGoverns(d *draft.Draft, r *records.Record) error {
	isTheLine := func(c *constraint.Constraint) bool { return c.Text == d.GovernsLine() }
	if len(d.Governs) > 0 && !slices.ContainsFunc(constraint.Parse(r).Constraints, isTheLine) {
		return fmt.Errorf("the line %.80q would not be read back; look for a fence or a comment that is not closed",
			d.GovernsLine())
	}
	return nil
}
