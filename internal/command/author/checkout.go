package author

// This file keeps a change from losing anything to what git ignores, or leaves out of a sparse checkout.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
)

// isIgnored reports whether git would pass over a file, which need not exist.
func (w *Writer) isIgnored(file string) bool {
	ignored, err := git.Ignores(w.ctx, w.repo.Root, file)
	if err != nil {
		return tree.Ignored(w.repo.Root, file) // as when the files are listed without git
	}
	return ignored
}

// wouldHide reports whether text that moves between two files would leave git, so that the next commit deletes it.
func (w *Writer) wouldHide(from, to string) bool { return w.isIgnored(to) && !w.isIgnored(from) }

// needVisible refuses a plan that moves text out of git's sight, or edits a file that is not checked out.
func (w *Writer) needVisible() error {
	var absent []string
	for _, file := range w.plan.Paths() {
		from := w.origin(file)
		switch _, isAbsent := slices.BinarySearch(w.repo.Absent, from); {
		case isAbsent:
			absent = append(absent, w.shown(from))
		case from != file && w.wouldHide(from, file):
			return refusef("%s, since git ignores %s, and the next commit would lose it", w.refused, w.shown(file))
		case from == file && !w.repo.Has(file) && w.isIgnored(file):
			w.notef("git ignores %s, so no check will read it and no commit will have it", w.shown(file))
		}
	}
	if absent != nil {
		return refusef("%s, since it has to edit %s outside the sparse checkout, such as %s; run git sparse-checkout add",
			w.refused, suggest.Count(len(absent), "file"), absent[0])
	}
	return nil
}

// absentMentioning returns the files outside a sparse checkout that hold any of the names.
func (w *Writer) absentMentioning(names []string) ([]string, error) {
	if len(w.repo.Absent) == 0 {
		return nil, nil
	}
	files, err := git.SearchIndex(w.ctx, w.repo.Root, names)
	if err != nil {
		return nil, refusef("the files outside the sparse checkout may name the record, and cannot be searched (%v); "+
			"run git sparse-checkout disable", err)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		_, isAbsent := slices.BinarySearch(w.repo.Absent, file)
		return !isAbsent || tree.RoleOf(file).Has(tree.Vendored|tree.Fixture)
	}), nil
}
