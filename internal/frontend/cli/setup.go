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
		Short: "Start a log",
		Long: `Start a log, by default in docs/adr at the root of the repository.

It follows adr/v1, which suits records that agents write: each decision names a
capability, a basis and a model. With --plain it is an ordinary log, whose
records have a status, a date and three sections.

--upstream binds this repository to a log in another, pinned at its newest commit.
It starts no log here, unless it comes with a folder or with --plain.`,
		Args: cobra.MaximumNArgs(1),
	}
	plain := cmd.Flags().Bool("plain", false, "start an ordinary log, with a short template")
	upstream := cmd.Flags().String("upstream", "", "bind this repository to the log at a git URL, given as `NAME=URL`")
	upstreamDir := cmd.Flags().String("upstream-dir", "", "the `folder` of that log, if the repository has several")
	var folders []string
	cmd.PreRun = func(*cobra.Command, []string) {
		// Here --dir names a folder that is yet to be made, and so cannot be opened as a log.
		folders = a.ws.LogDirs
		a.ws.LogDirs = nil
	}
	return a.writes(cmd, func(w *author.Writer, args []string) error {
		folders = append(folders, args...)
		start := w.Init
		if *plain {
			start = w.InitPlain
		}
		var err error
		switch {
		case len(folders) > 1:
			err = errors.New("name one folder")
		case *upstream == "" && *upstreamDir != "":
			err = errors.New("--upstream-dir needs --upstream")
		case len(folders) == 1:
			err = start(tree.Relative(w.Repo().Root, a.ws.Abs(folders[0])))
		case *upstream == "" || *plain:
			err = start("")
		}
		if err != nil || *upstream == "" {
			return err
		}
		return a.addUpstream(w, *upstream, *upstreamDir)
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
		Short: "Bring the log's index up to date, or write an overview",
		Long: `Bring the log's index up to date.

A table or list that was written by hand is mended in place: it gains the rows
that it lacks, wrong statuses are corrected, and merge conflicts between rows
are resolved. Its columns and its order stay.

A log with no index gets a table on its README, between the lines

  <!-- adrvet:index -->
  <!-- /adrvet:index -->

Whatever is between them is written afresh each time.

--overview writes OVERVIEW.md instead, a page for a newcomer: the decisions in
force, by area, a sentence each.`,
		Args: cobra.NoArgs,
	}
	verify := cmd.Flags().Bool("check", false, "write nothing, and exit 1 if the page is out of date")
	overview := cmd.Flags().Bool("overview", false, "write the decisions in force, by area, a sentence each")
	return a.writes(cmd, func(w *author.Writer, _ []string) error {
		log, err := w.Log()
		if err != nil {
			return err
		}
		a.notes(workspace.LogNotes(w.Repo()))
		if *overview {
			return w.Overview(log, *verify)
		}
		return w.Index(log, *verify)
	})
}
