package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/removal"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) capabilitiesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capabilities",
		Short: "Show which capabilities are active, and what remains to remove",
		Long: `Show the capabilities of an adr/v1 log: the state of each, the decision that
set it, its living specs, and what its cuts and retires have yet to remove.`,
		Args: cobra.NoArgs,
	}
	format := formatFlag(cmd, "text", "json")
	return a.reads(cmd, func(snap *snapshot.Snapshot, _ []string) error {
		repo := snap.Repo()
		if err := workspace.NeedContract(repo); err != nil {
			return err
		}
		removals, err := removal.Find(a.ctx, snap, false)
		if err != nil {
			return err
		}
		a.notes(removals.Notes)
		ledger := view.LedgerOf(repo, removals.Findings)
		if len(ledger) == 0 {
			a.notef("there are no capabilities; an adr/v1 log declares them in adr.yaml")
		}
		return a.present(snap.Root, *format, ledger)
	})
}
