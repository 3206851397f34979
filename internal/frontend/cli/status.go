package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/status"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what the log needs, and the commands that do it",
		Long: `Show what the log needs, most useful first. Each part ends in a command to paste.
One chore may uncover another, so run status again after each.

It changes nothing, and exits 0 whatever it finds. Use check to fail a build.`,
		Args: cobra.NoArgs,
	}
	format := textOrJSON(cmd)
	verbose := cmd.Flags().BoolP("verbose", "v", false, "list every item of each part")
	return a.reads(cmd, func(snap *snapshot.Snapshot, _ []string) error {
		health, notes, err := status.Ask(a.ctx, a.ws, snap, a.rules)
		if err != nil {
			return err
		}
		a.notes(notes)
		health.Verbose = *verbose
		return a.present(snap.Root, format(), health)
	})
}
