package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/review"
	"github.com/adrvet/adrvet/internal/engine/check"
)

func (a *app) reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Say what this branch does to the decisions",
		Long: `Say what has happened to the decisions since the base, the worst first: new
findings, constraints lifted or added, waivers and baseline entries added, records
changed, citations removed, and the decisions that bind the changed files.

It exits 0 whatever it finds. To fail on new errors, use adrvet check --new.`,
		Args:              noBaseArgument,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "markdown", "json")
	flags := cmd.Flags()
	base := flags.String("base", "", baseUsage)
	baseline := flags.String("baseline", "", "use the baseline in `file`")
	verbose := flags.BoolP("verbose", "v", false, "show every row of the text")

	cmd.RunE = func(*cobra.Command, []string) error {
		snap, err := a.ws.OpenAt(a.ctx, a.ws.Root(), *base)
		if err != nil {
			return err
		}
		opts := check.Options{Rules: a.rules}
		if *baseline != "" {
			opts.BaselineFile = a.ws.Abs(*baseline)
		}
		r, err := review.Of(a.ctx, snap, opts)
		if err != nil {
			return err
		}
		return a.printReview(r, *format, *verbose)
	}
	return cmd
}

func (a *app) printReview(r *review.Review, format string, verbose bool) error {
	switch format {
	case "json":
		return report.Encode(a.stdout, r)
	case "markdown":
		return a.printText(r.Markdown())
	}
	return a.printText(r.Text(verbose))
}

// noBaseArgument refuses "review main", and says how a base is given.
func noBaseArgument(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return fmt.Errorf("review takes no arguments; to compare with a branch, write --base %s", args[0])
}
