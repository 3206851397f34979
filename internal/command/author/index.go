package author

import (
	"path"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/draft"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Index brings the marked table on a log's index page up to date, or with verify refuses if it is not.
func (w *Writer) Index(log *records.Log, verify bool) error {
	page, err := w.indexPage(log)
	if err != nil {
		return err
	}
	table, err := draft.Index(log, page)
	if err == nil {
		err = w.plan.Edit(page, table)
	}
	switch name := w.shown(page.Path); {
	case err != nil:
		return err
	case len(w.plan.Paths()) == 0:
		w.sayf("%s is up to date.", name)
	case verify:
		return refusef("the index in %s is out of date; run adrvet index", name)
	default:
		w.sayf("%s lists %s.", name, suggest.Count(len(log.Records), "record"))
	}
	return nil
}

// indexPage returns the page that has the marks, or else the log's front page, or else a new one.
func (w *Writer) indexPage(log *records.Log) (*source.File, error) {
	var pages []*source.File
	for _, name := range log.Pages {
		page, err := w.plan.Read(name)
		if err != nil {
			return nil, err
		} else if draft.HasIndex(page) {
			return page, nil
		}
		pages = append(pages, page)
	}
	for _, page := range pages {
		if path.Dir(page.Path) == log.Dir && edit.IsMarkdown(page.Path) {
			return page, nil
		}
	}
	name := path.Join(log.Dir, "README.md")
	if err := w.plan.Create(name, []byte("# Decision records\n")); err != nil {
		return nil, err
	}
	return w.plan.Read(name)
}
