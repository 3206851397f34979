package compare

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/snapshot"
)

// A likeness finds which of the deleted files a new one was renamed from.
type likeness struct {
	files   []string
	sizes   []int            // how many distinct lines each has
	holders map[string][]int // the files that have a line
}

func newLikeness(then *snapshot.Snapshot, gone []string) *likeness {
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
func (l *likeness) origin(today *snapshot.Snapshot, file string) string {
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
func linesOf(snap *snapshot.Snapshot, file string) map[string]bool {
	lines := map[string]bool{}
	if text := snap.Text(file); text != nil {
		for line := range strings.Lines(text.Text) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	delete(lines, "")
	return lines
}
