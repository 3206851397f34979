package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/guide"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) guideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "guide",
		Short:   "Print instructions for a coding agent, fitted to this repository",
		Example: "  adrvet guide >>AGENTS.md",
		Args:    cobra.NoArgs,
	}
	format := formatFlag(cmd, "text", "json")
	return a.reads(cmd, func(snap *snapshot.Snapshot, _ []string) error {
		repo := snap.Repo()
		if err := workspace.NeedContract(repo); err != nil {
			return err
		}
		g, err := guide.For(a.ws.NearestLogs(repo))
		if err != nil {
			return err
		}
		if *format == "json" {
			return report.Encode(a.stdout, g)
		}
		return a.printText(g.Text)
	})
}
