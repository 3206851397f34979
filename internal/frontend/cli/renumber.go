package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/author"
)

func (a *app) renumberCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "renumber N [--to M]",
		Short: "Move a record to a free number",
		Long: `Move a record to a free number, with its heading, links, index row and citations.

If two records share the number N, the one that came later moves; give a path to
choose. History tells whose each citation is. Those that it cannot tell are listed,
and left alone.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeRecord,
	}
	to := cmd.Flags().String("to", "", "the new `number`, which must be free (default: the next)")
	return a.writes(cmd, func(w *author.Writer, args []string) error { return w.Renumber(args[0], *to) })
}
