package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// reads makes a command of a function that answers from the logs.
func (a *app) reads(cmd *cobra.Command, answer func(snap *snapshot.Snapshot, args []string) error) *cobra.Command {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		snap, err := a.open()
		if err != nil {
			return err
		}
		a.caveats(snap.Repo())
		return answer(snap, args)
	}
	return cmd
}

// present writes a view as JSON or as text.
func (a *app) present(repo *records.Repo, format string, v interface{ Write(*view.Page) }) error {
	if format == "json" {
		return report.Encode(a.stdout, v)
	}
	page := &view.Page{Root: repo.Root, Dir: a.dir}
	v.Write(page)
	_, err := io.WriteString(a.stdout, page.String())
	return err
}

// caveatf says what an answer leaves out, apart from the answer.
func (a *app) caveatf(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, "note:", printable.Text(fmt.Sprintf(format, args...)))
}

func (a *app) notes(notes []string) {
	for _, note := range notes {
		a.caveatf("%s", note)
	}
}

// caveats says which files could not be read, so that a partial answer is not taken for the whole.
func (a *app) caveats(repo *records.Repo) {
	for _, log := range repo.Logs {
		for _, problem := range log.Config.Problems {
			if !problem.Warning {
				a.caveatf("%s: %s", problem.Pos, problem.Message)
			}
		}
	}
	var unreadable []string
	for r := range repo.Records() {
		if r.Unreadable {
			unreadable = append(unreadable, r.Path)
		}
	}
	if len(unreadable) > 0 {
		a.caveatf("cannot read the fields of %s, starting with %s; adrvet check says why", suggest.Count(len(unreadable), "record"), unreadable[0])
	}
}

// skipped names the files whose citations could not be read.
func (a *app) skipped(files []source.Skip) {
	for _, file := range files {
		a.caveatf("skipped %s: %s", file.Path, file.Reason)
	}
}

// needContract fails if an adr.yaml does not say which contract it follows.
func needContract(repo *records.Repo) error {
	for _, log := range repo.Logs {
		for _, problem := range log.Config.Problems {
			if log.Config.Contract.Text == "" && !problem.Warning {
				return fmt.Errorf("%s: %s", problem.Pos, problem.Message)
			}
		}
	}
	return nil
}
