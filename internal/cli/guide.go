package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/guide"
	"github.com/adrvet/adrvet/internal/report"
)

func (a *app) guideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "guide",
		Short:             "Print instructions for a coding agent, fitted to this repository",
		Example:           "  adrvet guide >>AGENTS.md",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(*cobra.Command, []string) error {
		repo, err := a.open()
		if err != nil {
			return err
		}
		if err := needContract(repo); err != nil {
			return err
		}
		a.caveats(repo)
		g, err := guide.For(a.nearestLogs(repo))
		if err != nil {
			return err
		}
		if *format == "json" {
			return report.Encode(a.stdout, g)
		}
		_, err = io.WriteString(a.stdout, g.Text)
		return err
	}
	return cmd
}
