package author

import (
	"cmp"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/command/draft"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// Init starts an adr/v1 log in a folder from the root. Given none, it starts the repository's first.
func (w *Writer) Init(folder string) error {
	dir := cmp.Or(folder, "docs/adr")
	for _, log := range w.repo.Logs {
		switch {
		case log.Dir != dir && (folder != "" || log.Root != "."):
		case log.Typed():
			return refusef("there is already a log in %s", w.shown(log.Dir))
		default:
			return refusef("there is already a log in %s; adrvet contract --upgrade moves it to %s",
				w.shown(log.Dir), contract.V1)
		}
	}
	w.sayf("Started an %s log in %s. Write its first record with adrvet new.", contract.V1, w.shown(dir))
	return w.start(dir)
}

// start puts adr.yaml in the folder or, if that would not mark the folder as a log, at the root.
func (w *Writer) start(dir string) error {
	found := func() bool {
		isNewLog := func(log *records.Log) bool { return log.Dir == dir && log.Typed() }
		return slices.ContainsFunc(w.planned().Repo().Logs, isNewLog)
	}
	config := path.Join(dir, contract.FileName)
	if err := w.plan.Create(config, []byte(draft.Config(w.today, nil))); err != nil || found() {
		return err
	}
	w.plan.Forget(config)
	atRoot := draft.Config(w.today, nil, edit.Render(edit.Map("dir", dir)))
	if err := w.plan.Create(contract.FileName, []byte(atRoot)); err != nil {
		return err
	}
	if len(tree.Below(w.planned().Files(), dir)) == 0 {
		if err := w.plan.Create(path.Join(dir, ".gitkeep"), nil); err != nil {
			return err
		}
	}
	if !found() {
		return refusef("a log in %s would not be found; choose another folder", w.shown(dir))
	}
	return nil
}
