package author

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Archive moves a record to its log's archive, and repairs what pointed at it.
func (w *Writer) Archive(r *records.Record, reason string) error {
	now, err := w.end(r, records.Archived, reason)
	if err != nil || r.Archived {
		return err
	}
	to := path.Join(archiveOf(r.Log), tree.Relative(r.Log.Dir, r.Path))
	if why := w.cannotMove(r, to); why != "" {
		w.sayf("It stays where it is, since %s.", why)
		return nil
	}
	if err := w.plan.Move(now.File, to); err != nil {
		return err
	}
	w.sayf("It is now at %s.", w.shown(to))
	return w.relink(r.Path, to)
}

// archiveOf returns the folder where the log's archived records are, or would be.
func archiveOf(log *records.Log) string {
	for _, r := range log.Records {
		folder, _, _ := strings.Cut(tree.Relative(log.Dir, r.Path), "/")
		if r.Archived && tree.FolderRole(folder).Has(tree.Archive) {
			return path.Join(log.Dir, folder)
		}
	}
	return path.Join(log.Dir, "archive")
}

func (w *Writer) cannotMove(r *records.Record, to string) string {
	info, err := os.Lstat(filepath.Join(w.repo.Root, r.Path))
	_, named := records.ParseName(path.Base(r.Path))
	isPlainFile := err == nil && info.Mode().IsRegular()
	hasOwnFile := named && isPlainFile && !r.Shared
	if !hasOwnFile || !tree.Within(r.Path, r.Log.Dir) {
		return "it is not a file of its own in the log's folder"
	}
	trial := change.New(w.repo.Source)
	if trial.Move(r.File, to) != nil {
		return "" // the move itself will say why
	}
	after := w.snap.With(trial.Overlay()).Repo()
	if moved := after.At(to); moved == nil || moved.Log.Dir != r.Log.Dir || !slices.Contains(after.Logs, moved.Log) {
		return "in " + w.shown(path.Dir(to)) + " citations would no longer find it"
	}
	return ""
}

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
		if disk.IsLink(w.repo.Root, file) {
			continue // the file that it leads to is repaired from its own folder
		}
		f, err := w.plan.Read(file)
		if err != nil {
			w.notef("skipped %v", err)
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
	slices.Sort(files)
	return files, err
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
			if !repairedEnds[end] && !repairedEnds[end+len(path.Ext(name))] {
				first = min(first, at)
			}
		})
	}
	if first < len(f.Text) {
		const format = "%s:%d: this path was left alone; if it means the record that has moved, edit it by hand"
		w.notef(format, w.shown(f.Path), f.Pos(first).Line)
	}
}
