package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/records"
)

func (a *app) amendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "amend N --by M",
		Short: "Change a part of a record with another",
		Long: `Say that one record changes a part of another, which stays in force. Both are
changed to say so, and the older one gets a dated note at its end.`,
		Example: `  adrvet amend 3 --by 9
  adrvet amend 3 --by 9 --section Retention --reason "the audit needs a year"`,
		Args: cobra.ExactArgs(1),
	}
	by := cmd.Flags().String("by", "", "the `record` that amends it")
	section := cmd.Flags().String("section", "", "the `heading` of the part that is replaced, or its number")
	reason := cmd.Flags().String("reason", "", "what changed and why, as `text` for the note")
	require(cmd, "by")
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		amender, err := w.Record(*by)
		if err != nil {
			return err
		}
		return w.Amend(r, author.Amendment{By: amender, Section: *section, Reason: *reason})
	})
}
