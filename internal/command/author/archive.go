package author

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/files/tree"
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
		if folder, _, _ := strings.Cut(tree.Relative(log.Dir, r.Path), "/"); r.Archived && tree.FolderRole(folder).Has(tree.Archive) {
			return path.Join(log.Dir, folder)
		}
	}
	return path.Join(log.Dir, "archive")
}

func (w *Writer) cannotMove(r *records.Record, to string) string {
	info, err := os.Lstat(filepath.Join(w.repo.Root, r.Path))
	if _, named := records.ParseName(path.Base(r.Path)); r.Shared || !named || err != nil || !info.Mode().IsRegular() || !tree.Within(r.Path, r.Log.Dir) {
		return "it is not a file of its own in the log's folder"
	}
	trial := change.New(w.repo.Source)
	if trial.Move(r.File, to) != nil {
		return "" // the move itself will say why
	}
	after := w.read(trial)
	if moved := after.At(to); moved == nil || moved.Log.Dir != r.Log.Dir || !slices.Contains(after.Logs, moved.Log) {
		return "in " + w.shown(path.Dir(to)) + " citations would no longer find it"
	}
	return ""
}

// relink repairs what pointed at a moved record: links in any page, and the paths that the links rule would report.
func (w *Writer) relink(from, to string) error {
	after := w.planned()
	resolver := cite.New(after)
	mentions := make([]bool, len(after.Files))
	stem := strings.TrimSuffix(path.Base(from), path.Ext(from))
	names := []string{stem, edit.Link(".", stem)}
	skipped := scan.Search(after.Root, after.Files, names, func(i int, f *scan.File) {
		mentions[i] = !f.Role.Has(tree.Vendored|tree.Fixture) && (strings.Contains(f.Text, names[0]) || strings.Contains(f.Text, names[1]))
	})
	for _, file := range resolver.Matter(skipped) {
		w.notef("skipped %s: %s", file.Path, file.Reason)
	}
	repaired := 0
	for i, file := range after.Files {
		if !mentions[i] && file != to {
			continue
		}
		f, err := w.plan.Read(file)
		if err != nil {
			w.notef("skipped %v", err)
			continue
		}
		var edits []source.Edit
		if tree.IsProse(file) {
			edits = edit.Relink(f, from, to)
		}
		for _, dead := range deadLinks(resolver, after, f) {
			if dead.Repair != "" && dead.Record.Path == to {
				edits = addUnlessOverlapping(edits, source.Edit{Start: dead.Start, End: dead.End, New: dead.Repair})
			}
		}
		if repaired += len(edits); len(edits) > 0 {
			if err := w.plan.Edit(f, edits...); err != nil {
				return err
			}
		}
	}
	if repaired > 0 {
		w.sayf("Repaired %s.", suggest.Count(repaired, "link"))
	}
	return nil
}

func deadLinks(resolver *cite.Resolver, repo *records.Repo, f *source.File) []cite.DeadLink {
	if repo.At(f.Path) == nil {
		if files, _ := resolver.Files([]string{f.Path}); len(files) > 0 {
			return files[0].DeadLinks
		}
	}
	return resolver.Page(scan.New(f)).DeadLinks
}
