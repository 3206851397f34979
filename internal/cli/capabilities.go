package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/internal/check"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/internal/scope"
	"github.com/adrvet/adrvet/internal/view"
	"github.com/adrvet/adrvet/records"
)

func (a *app) capabilitiesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capabilities",
		Short: "Show which capabilities are active, and what remains to remove",
		Long: `Show the ledger of an adr/v1 log: each capability's state, the decision that
set it, its living specs, and what its cuts and retires have yet to remove.`,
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
		removals, err := a.removals(repo)
		if err != nil {
			return err
		}
		ledger := view.LedgerOf(repo, removals)
		if len(ledger) == 0 {
			a.caveatf("there are no capabilities; an adr/v1 log declares them in adr.yaml")
		}
		return a.present(repo, *format, ledger)
	}
	return cmd
}

// removals returns what the cuts and retires have yet to remove.
func (a *app) removals(repo *records.Repo) ([]finding.Finding, error) {
	if !slices.ContainsFunc(repo.Logs, func(log *records.Log) bool { return log.HasCut() || len(log.Retired()) > 0 }) {
		return nil, nil
	}
	// A baseline only puts a removal off.
	res, err := check.Run(&scope.Options{Repo: repo, Files: repo.Files, NoBaseline: true}, citationenactment.Analyzer)
	if err != nil {
		return nil, err
	}
	id := rule.ID(citationenactment.Analyzer)
	for _, log := range repo.Logs {
		if lint := log.Config.Lint; lint.Level(id) == "off" || lint.Drops(id) && log.HasCut() {
			a.caveatf("%s turns off %s, so more may remain to remove", log.Config.Path, id)
		}
	}
	for _, note := range res.Notes {
		a.caveatf("%s", note)
	}
	a.skipped(res.Skipped)
	return res.Findings, nil
}
