package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/why"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why PATH[:LINE]",
		Short: "Show the decisions in force behind a file, a folder or a line",
		Long: `Show the decisions in force that a file or a folder cites. A citation of a
superseded record leads to its successor.

With a line, only the citations that speak for it count: those on it, in the
comment on any block around it, and in the file's header.`,
		Example: "  adrvet why internal/auth\n  adrvet why internal/auth/session.go:42",
		Args:    cobra.ExactArgs(1),
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		target, err := why.Locate(a.ws, args[0])
		if err != nil {
			return err
		}
		snap, err := a.ws.OpenAt(a.ctx, target.Root, "")
		if err != nil {
			return err
		}
		found, err := why.Ask(a.ctx, snap, target)
		if err != nil {
			return err
		}
		a.notes(found.Notes)
		return a.present(snap.Repo(), *format, found.Why)
	}
	return cmd
}
