package cli

import (
	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/show"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show N",
		Short: "Show a record, its edges, its basis and who cites it",
		Long: `Show a record's fields and summary, its edges both ways, the chain of its basis,
the files that cite it, and whether the code keeps each of its constraints.
N is a number, an id, a file name or a path.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeRecord,
	}
	format := formatFlag(cmd, "text", "json")
	return a.reads(cmd, func(snap *snapshot.Snapshot, args []string) error {
		r, err := a.ws.Find(snap.Repo(), args[0])
		if err != nil {
			return err
		}
		detail, notes, err := show.Record(a.ctx, snap, r)
		if err != nil {
			return err
		}
		a.notes(notes)
		return a.present(snap.Root, *format, detail)
	})
}
