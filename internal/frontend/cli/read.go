package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// reads makes a command of a function that answers from the logs.
func (a *app) reads(cmd *cobra.Command, run func(snap *snapshot.Snapshot, args []string) error) *cobra.Command {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		snap, err := a.ws.Open(a.ctx)
		if err != nil {
			return err
		}
		a.notes(workspace.LogNotes(snap.Repo()))
		return run(snap, args)
	}
	return cmd
}
