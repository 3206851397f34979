package author

import (
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/command/reindex"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Index brings a log's indexes up to date, or starts one. With verify, it refuses if that would change anything.
func (w *Writer) Index(log *records.Log, verify bool) error {
	pages := slices.DeleteFunc(w.snap.Indexes(w.ctx), func(page *catalog.Page) bool { return page.Log != log })
	if len(pages) == 0 {
		page, err := w.startIndex(log)
		if err != nil {
			return err
		}
		pages = append(pages, page)
	}
	for _, page := range pages {
		m := &reindex.Mender{Page: page}
		if err := m.Mend(); err != nil {
			return err
		}
		if err := addLacking(m, pages); err != nil {
			return err
		}
		w.Notes = append(w.Notes, m.Notes...)
		if err := w.rewrite(page.File, m.Text); err != nil {
			return err
		}
		switch name := w.shown(page.Path); {
		case !w.plan.Writes(page.Path):
			w.sayf("%s is up to date.", name)
		case verify:
			return refusef("the index in %s is out of date; run adrvet index", name)
		default:
			w.sayf("%s lists %s.", name, suggest.Count(len(m.Listed()), "record"))
		}
	}
	return nil
}

// addLacking goes on until nothing is lacking, since a row from a new folder makes the page answer for that folder.
func addLacking(m *reindex.Mender, all []*catalog.Page) error {
	for wanted := lacking(m.Page, all); len(wanted) > 0; wanted = lacking(m.Page, all) {
		for _, r := range wanted {
			if err := m.Add(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// lacking returns the records that an index should gain: those that the rule misses in it
// and, for the first that reaches them, those that no index has or answers for.
func lacking(page *catalog.Page, all []*catalog.Page) []*records.Record {
	wanted := page.Missing()
	claimed := map[*records.Record]bool{}
	for _, other := range append([]*catalog.Page{page}, all...) {
		for _, r := range slices.Concat(other.Listed(), other.Missing()) {
			claimed[r] = true
		}
	}
	givesStatuses := len(page.Rows) == 0 || slices.ContainsFunc(page.Rows, func(row catalog.Row) bool {
		return row.StatusCell.Text != ""
	})
	for _, r := range page.Log.Records {
		if claimed[r] || page.Marked || r.Archived || page.Mentions(r) {
			continue
		}
		first := slices.IndexFunc(all, func(other *catalog.Page) bool { return other.Reaches(r) })
		isFirst := first >= 0 && all[first].Path == page.Path
		if isFirst && (givesStatuses || !r.Standing().Stale()) {
			wanted = append(wanted, r)
		}
	}
	return records.Sorted(wanted)
}

// startIndex returns the log's front page, with adrvet's own table unless it has an empty one to fill.
func (w *Writer) startIndex(log *records.Log) (*catalog.Page, error) {
	title := "Decision records"
	if log.Typed() {
		title = "Agent Decision Records"
	}
	file, err := w.logPage(log, "README.md", title, func(name string) bool { return !isOverview(name) })
	if err != nil {
		return nil, err
	}
	if page := catalog.Read(log, file); reindex.EmptyTable(page) != nil {
		return page, nil
	}
	if err := w.writeBlock(file, index.Table, ""); err != nil {
		return nil, err
	}
	if file, err = w.plan.Read(file.Path); err != nil {
		return nil, err
	}
	return catalog.Read(log, file), nil
}

// Overview writes the page of the decisions in force. With verify, it refuses if that would change anything.
func (w *Writer) Overview(log *records.Log, verify bool) error {
	page, err := w.logPage(log, overviewName, "The decisions in force", isOverview)
	if err != nil {
		return err
	}
	if err := w.writeBlock(page, index.Overview, reindex.Overview(log, page.Path)); err != nil {
		return err
	}
	switch name := w.shown(page.Path); {
	case !w.plan.Writes(page.Path):
		w.sayf("%s is up to date.", name)
	case verify:
		return refusef("the overview in %s is out of date; run adrvet index --overview", name)
	default:
		w.sayf("%s gives %s in force.", name, suggest.Count(len(reindex.Decisions(log)), "decision"))
	}
	return nil
}

const overviewName = "OVERVIEW.md"

func isOverview(file string) bool { return strings.EqualFold(path.Base(file), overviewName) }

// logPage returns the first Markdown page in a log's own folder that fits, or else a new one with a name and a title.
func (w *Writer) logPage(log *records.Log, name, title string, fits func(string) bool) (*source.File, error) {
	for _, file := range log.Pages {
		if path.Dir(file) == log.Dir && outline.FormatOf(file) == outline.Markdown && fits(file) {
			return w.plan.Read(file)
		}
	}
	file := path.Join(log.Dir, name)
	if err := w.plan.Create(file, []byte("# "+title+"\n")); err != nil {
		return nil, err
	}
	return w.plan.Read(file)
}

func (w *Writer) writeBlock(page *source.File, block index.Block, contents string) error {
	text, err := reindex.WithBlock(page, block, contents)
	if err != nil {
		return err
	}
	return w.rewrite(page, text)
}

// rewrite plans a new text for a file. It edits only the lines that differ, so the others keep their line ends.
func (w *Writer) rewrite(file *source.File, text string) error {
	if text == file.Text {
		return nil
	}
	var edits []source.Edit
	for _, e := range udiff.Lines(file.Text, text) {
		edits = append(edits, source.Edit{Start: e.Start, End: e.End, New: e.New})
	}
	return w.plan.Edit(file, edits...)
}
