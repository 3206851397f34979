package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/records"
)

func (a *app) rejectCommand() *cobra.Command {
	return a.dropCommand(records.Rejected, "Decline a proposed record that was considered")
}

func (a *app) abandonCommand() *cobra.Command {
	return a.dropCommand(records.Abandoned, "Drop a proposed record without deciding it")
}

func (a *app) dropCommand(status records.Status, short string) *cobra.Command {
	cmd := &cobra.Command{Use: commandFor[status] + " N --reason TEXT", Short: short, Args: cobra.ExactArgs(1)}
	reason := reasonFlag(cmd)
	return a.writesRecord(cmd, func(w *writer, r *records.Record, _ []string) error {
		if _, err := w.end(r, status, *reason); err != nil {
			return err
		}
		for _, e := range r.In(records.SupersededBy) {
			w.sayf("%s still names it as its successor; name another with adrvet supersede %[1]s --by M.", e.From)
		}
		return w.undeclare(r)
	})
}

// undeclare takes back a capability that "new" declared for this add, if nothing
// else names it. With no add left to accept, it would be an error for ever.
func (w *writer) undeclare(add *records.Record) error {
	config := add.Log.Config
	i := slices.IndexFunc(config.Capabilities, func(c contract.Capability) bool {
		return add.Verb() == "add" && add.Covers(c.Name.Text) && c.Description == strings.TrimSpace(add.Title)
	})
	if i < 0 {
		return nil
	}
	name := config.Capabilities[i].Name.Text
	if config.Adopted.Has(name) || slices.ContainsFunc(add.Log.Records, func(r *records.Record) bool {
		return r != add && slices.Contains(r.Capabilities(), name) && (r.Verb() != "add" || !r.Outcome().Dropped())
	}) {
		return nil
	}
	err := w.configure(config.Path, func(d *edit.Data) (source.Edit, error) { return d.Delete(d.Root.Get("capabilities"), name) })
	if err != nil {
		w.sayf("Nothing adds %s now; remove it from %s.", name, w.shown(config.Path))
	} else {
		w.sayf("%s no longer has %s under capabilities.", w.shown(config.Path), name)
	}
	return nil
}

func reasonFlag(cmd *cobra.Command) *string {
	defer require(cmd, "reason")
	return cmd.Flags().String("reason", "", "why, as `text` for a dated note at the record's end")
}
