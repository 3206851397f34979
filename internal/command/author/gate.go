package author

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/alternative"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Waiver is the user's leave to pass a gate. The record keeps it.
type Waiver struct {
	Force  bool
	Reason string // "" for a backfill
}

// gateAlternatives keeps a conclusion from being written before anything was weighed.
func (w *Writer) gateAlternatives(r *records.Record, waiver Waiver) error {
	const gate = "alternatives"
	config := r.Log.Config
	isError := cmp.Or(config.Lint.Level(gate), "error") == "error"
	decides := r.Kind() == nil || r.Kind().IsDecision()
	if config.Policy.Alternatives == nil || !isError || !decides {
		return nil
	}
	weighing := alternative.Read(r)
	if weighing.Decision == "" || len(weighing.Alternatives) > 0 {
		return nil
	}
	if !waiver.Force {
		return refusef("the record was not written, since it has a decision and no alternatives; " +
			"list what was weighed, if only the chosen option, or give --force for a backfill")
	}
	return w.waive(r, gate, cmp.Or(waiver.Reason, "backfilled, and written with --force on "+w.today))
}

// waiveIfRefused puts a waiver in each of the records for which a rule would refuse the change.
func (w *Writer) waiveIfRefused(gate, reason string, list ...*records.Record) error {
	_, err := w.Judge()
	refusal, _ := errors.AsType[Refusal](err) // any other error comes again when the change is judged

	var gated []*records.Record
	for _, r := range list {
		fromGate := func(f finding.Finding) bool { return f.Rule == gate && w.lies(f, r) }
		if slices.ContainsFunc(refusal.Findings, fromGate) && !slices.Contains(gated, r) {
			gated = append(gated, r)
		}
	}
	for _, r := range gated {
		if err := w.waive(r, gate, reason); err != nil {
			return err
		}
	}
	return nil
}

// waive appends a waiver of a rule to a record of the plan.
func (w *Writer) waive(r *records.Record, gate, reason string) error {
	e := edit.Of(w.current(r))
	e.Waive(gate, reason)
	w.sayf("A waiver of the %s rule is recorded at the end of %s.", gate, r)
	return w.apply(e)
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
