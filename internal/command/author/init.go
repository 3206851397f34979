package author

import (
	"cmp"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/draft"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// Init starts an adr/v1 log in a folder from the root. Given none, it starts the repository's first.
func (w *Writer) Init(folder string) error {
	dir, err := w.vacantFolder(folder)
	if err != nil {
		return err
	}
	w.sayf("Started an %s log in %s. Write its first record with adrvet new.", contract.V1, w.shown(dir))
	return w.start(dir, func(extra ...string) string { return draft.Config(w.today, nil, extra...) })
}

// InitPlain is [Writer.Init] for an ordinary log, whose records need no fields but a status and a date.
func (w *Writer) InitPlain(folder string) error {
	dir, err := w.vacantFolder(folder)
	if err != nil {
		return err
	}
	if template := path.Join(dir, "template.md"); !w.repo.Has(template) {
		if err := w.plan.Create(template, []byte(draft.PlainTemplate())); err != nil {
			return err
		}
	}
	w.sayf("Started a log in %s. Write its first record with adrvet new, which fills in template.md.", w.shown(dir))
	return w.start(dir, draft.PlainConfig)
}

// vacantFolder returns the folder for a new log, unless it has one already.
func (w *Writer) vacantFolder(folder string) (string, error) {
	dir := cmp.Or(folder, "docs/adr")
	for _, log := range w.repo.Logs {
		isRepositorysOwn := folder == "" && log.Root == "."
		switch {
		case log.Dir != dir && !isRepositorysOwn:
		case log.Typed():
			return "", refusef("there is already a log in %s", w.shown(log.Dir))
		default:
			return "", refusef("there is already a log in %s; adrvet contract --upgrade moves it to %s",
				w.shown(log.Dir), contract.V1)
		}
	}
	return dir, nil
}

// start puts adr.yaml in the folder or, if that would not mark the folder as a log, at the root.
// The function config returns its text, with any extra lines.
func (w *Writer) start(dir string, config func(extra ...string) string) error {
	found := func() bool {
		isNewLog := func(log *records.Log) bool { return log.Dir == dir && w.plan.Writes(log.Config.Path) }
		return slices.ContainsFunc(w.planned().Repo().Logs, isNewLog)
	}
	inFolder := path.Join(dir, contract.FileName)
	if err := w.plan.Create(inFolder, []byte(config())); err != nil || found() {
		return err
	}
	w.plan.Forget(inFolder)
	atRoot := config(edit.Render(edit.Map("dir", dir)))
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
