package author

import (
	"cmp"
	"slices"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Accept puts a proposed record in force, unless it would then have any error.
func (w *Writer) Accept(r *records.Record) error {
	if err := needTransition(r, records.Accepted); err != nil {
		return err
	}
	e := edit.Of(r)
	e.SetStatus(records.Accepted)
	now, err := w.settle(e, records.Accepted)
	if err != nil {
		return err
	}
	w.announce(r, records.Accepted)
	for _, edge := range now.Out(records.Supersedes) {
		old := edge.To
		if old == nil || old.Status.Stale() || len(old.Problems) > 0 {
			continue
		}
		if slices.Contains(edit.OutrightSuccessors(old), now) {
			if err := w.markSuperseded(old, now); err != nil {
				return err
			}
		} else if slices.Contains(old.Successors(), now) || edge.Unclear() {
			w.notef("%s was left alone, since %s does not say outright that it supersedes it; if so, run adrvet supersede",
				w.shown(old.Path), now)
		}
	}
	if err := w.markAmendedBy(now); err != nil {
		return err
	}
	for i, concern := range r.Front.Get("concern").Each() {
		if r.Typed() && IsOpen(concern) {
			w.sayf("%s", describeConcern(i, concern))
		}
	}
	addsError := w.blocks
	w.blocks = func(f finding.Finding, isNew bool) bool { return addsError(f, isNew) || w.lies(f, r) }
	w.refused = r.ID + " was not accepted"
	return nil
}

// lies reports whether a finding is in a record, which may be one section of its file.
func (w *Writer) lies(f finding.Finding, r *records.Record) bool {
	if f.Pos.Filename != r.Path || !r.Shared {
		return f.Pos.Filename == r.Path
	}
	now := w.current(r)
	return now.Body.Start <= f.Pos.Offset && f.Pos.Offset < now.Body.End
}

// WaiveAlternatives follows [Writer.Accept]. It puts a waiver in each record that the alternatives rule would refuse.
func (w *Writer) WaiveAlternatives(accepted []*records.Record, reason string) error {
	reason = cmp.Or(reason, "backfilled, and accepted with --force on "+w.today)
	return w.waiveIfRefused("alternatives", reason, accepted...)
}
