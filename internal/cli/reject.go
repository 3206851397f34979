package cli

import (
	"github.com/spf13/cobra"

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
		_, err := w.end(r, status, *reason)
		for _, e := range r.In(records.SupersededBy) {
			w.sayf("%s still names it as its successor; name another with adrvet supersede %[1]s --by M.", e.From)
		}
		return err
	})
}

func reasonFlag(cmd *cobra.Command) *string {
	defer require(cmd, "reason")
	return cmd.Flags().String("reason", "", "why, as `text` for a dated note at the record's end")
}
