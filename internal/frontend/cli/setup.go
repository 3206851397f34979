package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [folder]",
		Short: "Start an adr/v1 log",
		Long:  "Start an adr/v1 log, by default in docs/adr at the root of the repository.",
		Args:  cobra.MaximumNArgs(1),
	}
	var folders []string
	cmd.PreRun = func(*cobra.Command, []string) {
		// Here --dir names a folder that is yet to be made, and so cannot be opened as a log.
		folders = a.ws.LogDirs
		a.ws.LogDirs = nil
	}
	return a.writes(cmd, func(w *author.Writer, args []string) error {
		folders = append(folders, args...)
		switch len(folders) {
		case 0:
			return w.Init("")
		case 1:
			return w.Init(tree.Relative(w.Repo().Root, a.ws.Abs(folders[0])))
		}
		return errors.New("name one folder")
	})
}

func (a *app) contractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "contract",
		Short: "Show the log's contract, or upgrade it",
		Long: `Show the contract that adr.yaml declares, and the one that this adrvet writes.

--upgrade sets the contract and appends any block that it needs. Comments and
everything else stay. Records are not touched; see adrvet migrate.`,
		Args: cobra.NoArgs,
	}
	upgrade := cmd.Flags().Bool("upgrade", false, "bring adr.yaml to "+contract.V1)
	return a.writes(cmd, func(w *author.Writer, _ []string) error {
		log, err := w.Log()
		if err != nil {
			return err
		}
		if err := workspace.NeedContract(w.Repo()); err != nil {
			return refusal{error: err}
		}
		return w.Contract(log, *upgrade)
	})
}

func (a *app) indexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Write the table of records on the log's index page",
		Long: `Write the table of records on the log's README or index page, between the lines

  <!-- adrvet:index -->
  <!-- /adrvet:index -->

They are appended the first time. Nothing outside them is changed.`,
		Args: cobra.NoArgs,
	}
	verify := cmd.Flags().Bool("check", false, "write nothing, and exit 1 if the table is out of date")
	return a.writes(cmd, func(w *author.Writer, _ []string) error {
		log, err := w.Log()
		if err != nil {
			return err
		}
		a.notes(workspace.LogNotes(w.Repo()))
		return w.Index(log, *verify)
	})
}
