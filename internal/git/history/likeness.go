package history

// This file decides which old file became which new one, if they are not records.
// git would miss a rename that has not been staged.

import (
	"path"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
)

// Origins returns a function that gives the path that one of today's files had
// then, given those that have been deleted since. For a new file, that is its own.
func (m *Match) Origins(deleted []string) func(file string) string {
	index := sync.OnceValue(func() *likeness { return newLikeness(m.then, deleted) })
	var known parallel.Memo[string, string]
	return func(file string) string {
		r := m.today.At(file)
		switch {
		case m.was[r] != nil:
			return m.was[r].Path
		case r != nil, len(deleted) == 0, m.then.Has(file):
			return file
		}
		return known.Get(file, func() string { return index().origin(m.today, file) })
	}
}

// A likeness finds which of the deleted files a new one was renamed from.
type likeness struct {
	files   []string
	sizes   []int            // how many distinct lines each has
	holders map[string][]int // the files that have a line
}

func newLikeness(then *records.Repo, gone []string) *likeness {
	l := &likeness{files: gone, holders: map[string][]int{}}
	for i, file := range gone {
		lines := linesOf(then, file)
		l.sizes = append(l.sizes, len(lines))
		for line := range lines {
			l.holders[line] = append(l.holders[line], i)
		}
	}
	return l
}

// origin returns the deleted file that is most like a new one, or else the new one.
// As in git, they must have half in common.
func (l *likeness) origin(today *records.Repo, file string) string {
	lines := linesOf(today, file)
	shared := make([]int, len(l.files))
	for line := range lines {
		for _, i := range l.holders[line] {
			shared[i]++
		}
	}
	origin := file
	best := 0.0
	for i, old := range l.files {
		share := float64(shared[i]) / float64(max(len(lines), l.sizes[i], 1))
		winsTie := share == best && path.Base(old) == path.Base(file)
		if share >= 0.5 && (share > best || winsTie) {
			origin = old
			best = share
		}
	}
	return origin
}

// linesOf returns the distinct lines of a file that are not blank.
func linesOf(repo *records.Repo, file string) map[string]bool {
	lines := map[string]bool{}
	if text, err := repo.Read(file, disk.MaxSource); err == nil {
		for line := range strings.Lines(text.Text) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	delete(lines, "")
	return lines
}
