package cli

import (
	"errors"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/draft"
	"github.com/adrvet/adrvet/internal/edit"
	"github.com/adrvet/adrvet/internal/tree"
	"github.com/adrvet/adrvet/records"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [folder]",
		Short: "Start an adr/v1 log",
		Long:  "Start an adr/v1 log, by default in docs/adr at the root of the repository.",
		Args:  cobra.MaximumNArgs(1),
	}
	var folders []string
	cmd.PreRun = func(*cobra.Command, []string) { folders, a.logDirs = a.logDirs, nil } // --dir names a folder yet to be made
	return a.writes(cmd, func(w *writer, args []string) error {
		dir := "docs/adr"
		if folders = append(folders, args...); len(folders) > 1 {
			return errors.New("name one folder")
		} else if len(folders) == 1 {
			dir = tree.Relative(w.repo.Root, a.abs(folders[0]))
		}
		for _, log := range w.repo.Logs {
			if log.Dir == dir || len(folders) == 0 && log.Root == "." {
				return hasLog(w.shown(log.Dir), log)
			}
		}
		if err := w.start(dir); err != nil {
			return err
		}
		w.sayf("Started an %s log in %s. Write its first record with adrvet new.", contract.V1, w.shown(dir))
		return nil
	})
}

func hasLog(dir string, log *records.Log) error {
	if log.Typed() {
		return refusef("there is already a log in %s", dir)
	}
	return refusef("there is already a log in %s; adrvet contract --upgrade moves it to %s", dir, contract.V1)
}

// start puts adr.yaml in the folder or, if that would not mark the folder as a log, at the root.
func (w *writer) start(dir string) error {
	found := func() bool {
		return slices.ContainsFunc(w.planned().Logs, func(log *records.Log) bool { return log.Dir == dir && log.Typed() })
	}
	config := path.Join(dir, contract.FileName)
	if err := w.plan.Create(config, []byte(draft.Config(w.today, nil))); err != nil || found() {
		return err
	}
	w.plan.Forget(config)
	if err := w.plan.Create(contract.FileName, []byte(draft.Config(w.today, nil, edit.Render(edit.Map("dir", dir))))); err != nil {
		return err
	}
	if len(tree.Below(w.plan.Source().Files, dir)) == 0 {
		if err := w.plan.Create(path.Join(dir, ".gitkeep"), nil); err != nil {
			return err
		}
	}
	if !found() {
		return refusef("a log in %s would not be found; choose another folder", w.shown(dir))
	}
	return nil
}
