package author

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records"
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
	if err := w.relink(r.Path, to); err != nil {
		return err
	}
	return w.carryExcuses()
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
	if why := w.whyLinked(r.Path); why != "" {
		return why
	}
	if w.wouldHide(r.Path, to) {
		return "git ignores " + w.shown(to)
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

// whyLinked says how a symbolic link stands in the way of moving a file, or returns "".
func (w *Writer) whyLinked(file string) string {
	if disk.IsLink(w.repo.Root, file) {
		return "it is a symbolic link"
	}
	info, _ := os.Stat(filepath.Join(w.repo.Root, file)) // nil is the same as no other file
	for _, name := range w.snap.Files() {
		if !disk.IsLink(w.repo.Root, name) {
			continue
		}
		if target, err := os.Stat(filepath.Join(w.repo.Root, name)); err == nil && os.SameFile(target, info) {
			return w.shown(name) + " is a symbolic link to it"
		}
	}
	return ""
}
