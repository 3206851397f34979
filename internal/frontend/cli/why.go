package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/why"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why PATH[:LINE]...",
		Short: "Show the decisions in force that bind a file, a folder or a line",
		Long: `Show the decisions in force that bind a file or a folder, and why each does: the
file or its package cites it, or it governs, constrains or names the file. The
file need not exist yet. A citation of a superseded record leads to its successor.

With a line, only the citations that speak for it count: those on it, in the
comment on any block around it, and in the file's header.`,
		Example: "  adrvet why internal/auth\n  adrvet why internal/auth/session.go:42 internal/auth/new.go",
		Args:    cobra.MinimumNArgs(1),
	}
	format := formatFlag(cmd, "text", "json")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "show every constraint that is for the whole repository")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.why(args, *format, *verbose) }
	return cmd
}

func (a *app) why(args []string, format string, verbose bool) error {
	targets, err := why.Locate(a.ws, args)
	if err != nil {
		return err
	}
	answers, notes, err := why.Ask(a.ctx, a.ws, targets)
	if err != nil {
		return err
	}
	a.notes(notes)
	for i := range answers {
		answers[i].Verbose = verbose
	}
	if len(answers) == 1 {
		return a.present(targets[0].Root, format, answers[0])
	}
	return a.present(targets[0].Root, format, answers)
}
