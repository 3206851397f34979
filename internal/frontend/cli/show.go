package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show N",
		Short: "Show a record, its edges, its basis and who cites it",
		Long: `Show a record's fields and summary, its edges both ways, the chain of its basis,
and the files that cite it. N is a number, an id, a file name or a path.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeRecord,
	}
	format := formatFlag(cmd, "text", "json")
	return a.reads(cmd, func(snap *snapshot.Snapshot, args []string) error {
		repo := snap.Repo()
		r, err := a.find(repo, args[0])
		if err != nil {
			return err
		}
		files, skipped, err := snap.Citing(a.ctx, snap.Files())
		if err != nil {
			return err
		}
		a.skipped(skipped)
		return a.present(repo, *format, view.DetailOf(r, files))
	})
}

// completeRecord offers each record's number, or its id once the word begins with a letter.
func (a *app) completeRecord(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	snap, err := a.open()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	for r := range snap.Repo().Records() {
		for _, name := range []string{r.Number, r.Digits, r.ID} {
			if name != "" && strings.HasPrefix(name, typed) {
				names = append(names, cobra.CompletionWithDesc(printable.Text(name), printable.Text(view.OneLine(r.Title))))
				break
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
