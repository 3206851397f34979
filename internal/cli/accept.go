package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/records"
)

func (a *app) acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept N",
		Short: "Accept a proposed record",
		Long: `Accept a proposed record, unless it would then have errors.

Open concerns are listed, and do not block. Nothing waits for "considered".
The records that it supersedes are marked as superseded.`,
		Args: cobra.ExactArgs(1),
	}
	force := cmd.Flags().Bool("force", false, "pass the alternatives rule, and no other, by recording a waiver")
	reason := cmd.Flags().String("reason", "", "the `text` of that waiver (default: a backfill)")
	return a.writesRecord(cmd, func(w *writer, r *records.Record, _ []string) error {
		if *reason != "" && !*force {
			return errors.New("--reason is the text of the waiver that --force records; give both or neither")
		}
		now, err := w.accept(r)
		if err == nil && *force {
			err = w.waiveAlternatives(w.current(now), cmp.Or(*reason, "backfilled, and accepted with --force on "+w.today))
		}
		return err
	})
}

func (w *writer) accept(r *records.Record) (*records.Record, error) {
	if err := needTransition(r, records.Accepted); err != nil {
		return nil, err
	}
	e := edit.Of(r)
	e.SetStatus(records.Accepted)
	now, err := w.settle(e, records.Accepted)
	if err != nil {
		return nil, err
	}
	w.sayf("%s is accepted: %s", r, strings.Join(strings.Fields(r.Title), " "))
	for _, edge := range now.Out(records.Supersedes) {
		if old := edge.To; old != nil && !old.Status.Stale() && len(old.Problems) == 0 && slices.Contains(old.Successors(), now) {
			if err := w.markSuperseded(old, now); err != nil {
				return nil, err
			}
		}
	}
	for i, concern := range r.Front.Get("concern").Each() {
		if r.Typed() && isOpen(concern) {
			w.sayf("%s", describeConcern(i, concern))
		}
	}
	addsError := w.blocks
	w.blocks = func(f finding.Finding, isNew bool) bool { return addsError(f, isNew) || w.lies(f, r) }
	w.refused = r.ID + " was not accepted"
	return now, nil
}

// lies reports whether a finding is in a record, which may be one section of its file.
func (w *writer) lies(f finding.Finding, r *records.Record) bool {
	if f.Pos.Filename != r.Path || !r.Shared {
		return f.Pos.Filename == r.Path
	}
	now := w.current(r)
	return now.Body.Start <= f.Pos.Offset && f.Pos.Offset < now.Body.End
}

// waiveAlternatives records a waiver, if the record needs one.
func (w *writer) waiveAlternatives(r *records.Record, reason string) error {
	const gate = "alternatives"
	_, blocking, err := w.judge()
	if err != nil || !slices.ContainsFunc(blocking, func(f finding.Finding) bool { return f.Rule == gate && f.Pos.Filename == r.Path }) {
		return err
	}
	e := edit.Of(r)
	e.Waive(gate, reason)
	w.sayf("A waiver of the %s rule is recorded at its end.", gate)
	return w.apply(e)
}
