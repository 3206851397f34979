package author

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// relink repairs what pointed at a moved record: links in any page, and the paths that the links rule would report.
func (w *Writer) relink(from, to string) error {
	after := w.planned()
	stem := strings.TrimSuffix(path.Base(from), path.Ext(from))
	files, err := w.mentioning(after, stem, edit.Link(".", stem))
	if err != nil {
		return err
	}
	if !slices.Contains(files, to) {
		files = append(files, to) // its own links start from another folder now
	}
	citing, _, err := after.Citing(w.ctx, files)
	if err != nil {
		return err
	}
	dead := map[string][]cite.DeadLink{}
	for _, f := range citing {
		dead[f.Path] = f.DeadLinks
	}

	repaired := 0
	for _, file := range files {
		f := w.readToEdit(file)
		if f == nil {
			continue
		}
		links, cites := dead[file]
		if !cites {
			links = after.Page(f).DeadLinks
		}
		edits := repairs(f, links, from, to)
		w.noteLeftAlone(f, edits, from)
		if len(edits) == 0 {
			continue
		}
		if err := w.plan.Edit(f, edits...); err != nil {
			return err
		}
		repaired += len(edits)
	}
	if repaired > 0 {
		w.sayf("Repaired %s.", suggest.Count(repaired, "link"))
	}
	return nil
}

// readToEdit returns a file as the plan leaves it, or nil if it is to be skipped.
func (w *Writer) readToEdit(file string) *source.File {
	if disk.IsLink(w.repo.Root, file) {
		return nil // the file that it leads to is edited under its own name
	}
	f, err := w.plan.Read(file)
	if err != nil {
		w.notef("skipped %v", err)
		return nil
	}
	return f
}

// mentioning returns the project's own files that hold any of the names, sorted.
func (w *Writer) mentioning(snap *snapshot.Snapshot, names ...string) ([]string, error) {
	var mu sync.Mutex
	var files []string
	var skipped []source.Skip
	all := snap.Files()
	err := snap.Search(w.ctx, all, names, func(i int, f *scan.File, err error) {
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			skipped = append(skipped, source.Skip{Path: all[i], Reason: err.Error()})
			return
		}
		inText := func(name string) bool { return strings.Contains(f.Text, name) }
		if !f.Role.Has(tree.Vendored|tree.Fixture) && slices.ContainsFunc(names, inText) {
			files = append(files, all[i])
		}
	})
	for _, file := range snap.Relevant(skipped) {
		w.notef("skipped %s: %s", file.Path, file.Reason)
	}
	if err != nil {
		return nil, err
	}
	absent, err := w.absentMentioning(names)
	files = append(files, absent...)
	slices.Sort(files)
	return slices.Compact(files), err
}

// repairs returns the edits that make a file's links follow a moved record.
func repairs(f *source.File, dead []cite.DeadLink, from, to string) []source.Edit {
	var edits [][]source.Edit
	if tree.IsProse(f.Path) {
		edits = append(edits, edit.Relink(f, from, to))
	}
	for _, link := range dead {
		if link.Repair != "" && link.Record.Path == to {
			edits = append(edits, []source.Edit{{Start: link.Start, End: link.End, New: link.Repair}})
		}
	}
	return slices.Concat(withoutOverlaps(edits)...)
}

const longestURL = 200

// pinnedURL matches the start of a link to one commit, which no move can break.
var pinnedURL = lazy.Regexp(`://\S*/(?:[0-9a-f]{7,}|v\d[^/\s]*)/[^\s)>]*$`)

// noteLeftAlone tells of the first place in a file that names a record's old folder, and that no edit repairs.
func (w *Writer) noteLeftAlone(f *source.File, edits []source.Edit, from string) {
	repairedEnds := map[int]bool{}
	for _, e := range edits {
		repairedEnds[e.End] = true
	}
	folder, name := path.Base(path.Dir(from)), path.Base(from)
	stem := strings.TrimSuffix(name, path.Ext(name))
	first := len(f.Text)
	for _, separator := range []string{"/", `\`, `\\`} {
		old := folder + separator + stem
		scan.Occurrences(f.Text, old, func(at int) {
			end := at + len(old)
			isRepaired := repairedEnds[end] || repairedEnds[end+len(path.Ext(name))]
			if !isRepaired && !pinnedURL().MatchString(f.Text[max(0, at-longestURL):at]) {
				first = min(first, at)
			}
		})
	}
	if first < len(f.Text) {
		const format = "%s:%d: this path was left alone; if it means the record that has moved, edit it by hand"
		w.notef(format, w.shown(f.Path), f.Pos(first).Line)
	}
}
