package drift

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
)

// declarations follows, through patches that come newest first, the declarations of the words that records quote.
type declarations struct {
	quoted func() map[string]bool
	last   map[string]removal // the newest change to each word's declaration
}

// A removal is the loss of a declaration from a file.
type removal struct {
	commit *history.Commit
	path   string
	undone bool // the same commit or a later one declares the word
}

func newDeclarations(list []*records.Record) *declarations {
	return &declarations{
		quoted: sync.OnceValue(func() map[string]bool { return quotedWords(list) }),
		last:   map[string]removal{},
	}
}

// quotedWords returns every word that may be in backticks. It is far quicker than finding the records' names.
func quotedWords(list []*records.Record) map[string]bool {
	words := map[string]bool{}
	for _, r := range list {
		for line := range strings.Lines(r.File.Text[r.Body.Start:r.Body.End]) {
			quoted := line[strings.IndexByte(line, '`')+1 : strings.LastIndexByte(line, '`')+1]
			for start, end := range named.Words(quoted) {
				if named.IsDistinctive(quoted[start:end]) {
					words[quoted[start:end]] = true
				}
			}
		}
	}
	return words
}

// visit is a [history.LineVisitor].
func (d *declarations) visit(commit *history.Commit, file history.FileChange) func([]byte, bool) {
	hadCode := IsOwnCode(file.From)
	hasCode := IsOwnCode(file.To)
	if !hadCode && !hasCode {
		return nil
	}
	return func(line []byte, added bool) {
		switch {
		case added && hasCode:
			d.note(line, removal{commit: commit, path: file.To, undone: true})
		case !added && hadCode:
			d.note(line, removal{commit: commit, path: file.From})
		}
	}
}

// IsOwnCode reports whether a file is the project's own program, and not a test of it.
func IsOwnCode(file string) bool {
	return lang.Of(file).Kind == lang.Program && !tree.RoleOf(file).Has(tree.Test|tree.Fixture|tree.Vendored)
}

func (d *declarations) note(line []byte, change removal) {
	if !d.mayMatter(line, change.commit) {
		return
	}
	word := lang.Of(change.path).DeclaredBy(string(line))
	if d.isOpen(word, change.commit) {
		d.last[word] = change
	}
}

// mayMatter reports whether a line has a word whose fate is open. Few do, and the rest need no pattern.
func (d *declarations) mayMatter(line []byte, commit *history.Commit) bool {
	quoted := d.quoted()
	for start, end := range named.Words(line) {
		if quoted[string(line[start:end])] && d.isOpen(string(line[start:end]), commit) {
			return true
		}
	}
	return false
}

// isOpen reports whether a commit may still decide the fate of a word.
func (d *declarations) isOpen(word string, commit *history.Commit) bool {
	last, seen := d.last[word]
	removedHere := last.commit == commit && !last.undone
	return d.quoted()[word] && (!seen || removedHere)
}

// isSource reports whether a name in a file is still in use. A file with no extension may be a script or a Makefile.
// Data is left out, since a baseline or a saved report holds the very names that were found to be gone.
func isSource(file string) bool {
	kind := lang.Of(file).Kind
	return kind == lang.Program || kind == lang.Settings || path.Ext(file) == ""
}

// gone returns the words whose declaration was removed, and that no source file has today.
func (d *declarations) gone(ctx context.Context, repo *records.Repo) (map[string]removal, error) {
	gone := maps.Clone(d.last)
	maps.DeleteFunc(gone, func(_ string, r removal) bool { return r.undone })
	if len(gone) == 0 {
		return nil, nil
	}
	files := slices.DeleteFunc(slices.Clone(repo.Files), func(file string) bool { return !isSource(file) })
	present := make([][]string, len(files))
	err := parallel.EachUntil(ctx, len(files), func(_, i int) {
		file, err := repo.Read(files[i], disk.MaxSource)
		if err != nil {
			return
		}
		for start, end := range named.Words(file.Text) {
			if _, wanted := gone[file.Text[start:end]]; wanted {
				present[i] = append(present[i], file.Text[start:end])
			}
		}
	})
	for _, word := range slices.Concat(present...) {
		delete(gone, word)
	}
	return gone, err
}
