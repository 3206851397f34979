package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/command/show"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show N",
		Short: "Show a record, its edges, its basis and who cites it",
		Long: `Show a record's fields and summary, its edges both ways, the chain of its basis,
the files that cite it, and whether the code keeps each of its constraints.
N is a number, an id, a file name or a path. An upstream's record is named as it is
cited, as in "adrvet show platform ADR-N", and is printed whole.`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completeRecord,
	}
	format := formatFlag(cmd, "text", "json")
	return a.reads(cmd, func(snap *snapshot.Snapshot, args []string) error {
		r, err := a.findRecord(snap.Repo(), args)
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

// findRecord returns the record that the arguments name. They are two only for an upstream's.
func (a *app) findRecord(repo *records.Repo, args []string) (*records.Record, error) {
	if len(args) > 1 && repo.Upstream(args[0]) == nil {
		return nil, fmt.Errorf("name one record; adr.yaml has no upstream %q", args[0])
	}
	return a.ws.Find(repo, strings.Join(args, " "))
}
