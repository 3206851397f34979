package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/node"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/records"
)

func (a *app) concernCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "concern N",
		Short: "Raise, answer or withdraw a concern about a record",
		Long:  "Raise, answer or withdraw a concern about a record. A concern blocks nothing, and is never deleted.",
		Example: `  adrvet concern 7 --said "old clients break" --resolve "a month of notice"
  adrvet concern 7 --answer "notice went out in May" --via "PR #40"
  adrvet concern 7 --withdraw "there are no old clients"`,
		Args: cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	said := flags.String("said", "", "raise a concern with this `text`")
	resolve := flags.String("resolve", "", "`what` would resolve it")
	answer := flags.String("answer", "", "answer a concern with this `text`")
	via := flags.String("via", "", "`where` the answer was given")
	withdraw := flags.String("withdraw", "", "withdraw a concern for this `reason`")
	entry := flags.Int("entry", 0, "which concern to close, from 1, if several are open")
	cmd.MarkFlagsOneRequired("said", "answer", "withdraw")
	cmd.MarkFlagsMutuallyExclusive("said", "answer", "withdraw")
	cmd.MarkFlagsMutuallyExclusive("said", "entry")
	cmd.MarkFlagsRequiredTogether("said", "resolve")
	cmd.MarkFlagsRequiredTogether("answer", "via")
	return a.writesRecord(cmd, func(w *writer, r *records.Record, _ []string) error {
		switch err := needTyped(r, "concerns"); {
		case err != nil:
			return err
		case *answer != "":
			return w.closeConcern(r, *entry, "answer", edit.Map("said", *answer, "via", *via))
		case *withdraw != "":
			return w.closeConcern(r, *entry, "withdrawn", edit.Text(*withdraw))
		}
		concern := edit.Map("said", *said, "resolve", *resolve)
		edit.Put(concern, "raised", edit.Literal(w.today))
		e := edit.Of(r)
		e.AppendKey("concern", concern)
		w.sayf("Concern %d is raised on %s.", len(r.Front.Get("concern").Each())+1, r)
		return w.apply(e)
	})
}

func isOpen(concern *node.Value) bool {
	return concern.Get("answer").Empty() && concern.Get("withdrawn").Empty()
}

func describeConcern(i int, concern *node.Value) string {
	return fmt.Sprintf("Concern %d is open: %q; it is resolved by %q.", i+1, concern.Get("said"), concern.Get("resolve"))
}

func (w *writer) closeConcern(r *records.Record, entry int, key string, v *node.Value) error {
	concerns := r.Front.Get("concern").Each()
	var open []string
	for i, concern := range concerns {
		if isOpen(concern) {
			open = append(open, describeConcern(i, concern))
		}
	}
	switch {
	case entry < 0 || entry > len(concerns):
		return fmt.Errorf("%s has no concern %d", r, entry)
	case entry > 0 && !isOpen(concerns[entry-1]):
		return refusef("concern %d of %s is already closed, and that stands; raise a new one", entry, r)
	case len(open) == 0:
		return refusef("%s has no open concern", r)
	case entry == 0 && len(open) > 1:
		return errors.New("several concerns are open; choose one with --entry:\n" + strings.Join(open, "\n"))
	case entry == 0:
		entry = slices.IndexFunc(concerns, isOpen) + 1
	}
	e := edit.Of(r)
	e.InData(func(d *edit.Data) (source.Edit, error) { return d.Set(d.Root.Get("concern").Each()[entry-1], key, v) })
	w.sayf("Concern %d of %s is closed.", entry, r)
	return w.apply(e)
}
