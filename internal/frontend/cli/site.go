package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/site"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) siteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "site FOLDER",
		Short: "Write a web site of the records, and of whether the code keeps them",
		Long: `Write a static site: each record with its constraints and citations, how the
records replace each other, and what binds each folder. It opens from the disk
or from any web server, and asks nothing of the network.

FOLDER must be new, empty, or hold only a site that adrvet wrote.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	title := cmd.Flags().String("title", "", "call the project `name` (default: the repository's name)")
	return a.reads(cmd, func(snap *snapshot.Snapshot, args []string) error {
		folder := args[0]
		written, err := site.Write(a.ctx, snap, a.ws.Abs(folder), site.Options{Title: *title, Rules: a.rules})
		a.notes(written.Notes)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		front := printable.Text(filepath.Join(folder, site.FrontPage))
		return a.printText(fmt.Sprintf("wrote a site of %s; open %s\n", suggest.Count(written.Records, "record"), front))
	})
}
