package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/records"
)

func (a *app) splitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "split N",
		Short: "Divide a mixed record into a spec and a decision",
		Long: `Divide an accepted record that says both why and how. It becomes a spec and keeps
its number, so citations stay right. Its reasons move to a new decision, which
is accepted and has the same date. The new record's path is printed.

By default the sections such as Context, Decision, Alternatives and Consequences
move. The field flags describe the decision, and the spec shares its capability.`,
		Example: `  adrvet split 12 --capability search --verb add --spec Schema --dry-run`,
		Args:    cobra.ExactArgs(1),
	}
	var split author.Split
	flags := cmd.Flags()
	flags.StringArrayVar(&split.Decision, "decision", nil, "move this `section`, and not the default ones (repeatable)")
	flags.StringArrayVar(&split.Spec, "spec", nil, "keep this `section`, even inside one that moves (repeatable)")
	flags.StringVar(&split.Title, "title", "", "the decision's `title` (default: the record's own)")
	waiver := waiverFlags(cmd, "pass the frozen and alternatives rules, by recording a waiver")
	given, _ := fieldFlags(cmd)
	return a.writesRecord(cmd, func(w *author.Writer, r *records.Record, _ []string) error {
		if err := needForce(*waiver); err != nil {
			return err
		}
		split.Given = *given
		split.Waiver = *waiver
		return w.Split(r, split)
	})
}
