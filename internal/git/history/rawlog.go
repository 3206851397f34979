package history

import (
	"iter"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
)

// A rawChange is a commit's change to one path. A rename is two.
type rawChange struct {
	path          string
	before, after string // objects
	deleted       bool
}

// rawLog yields each commit that git log selects, and what it changed of its first parent.
func (h *History) rawLog(args ...string) (iter.Seq2[string, []rawChange], error) {
	flags := []string{
		"log", "--root", "--diff-merges=first-parent", "--raw", "--no-renames", "--relative", "-z",
		"--format=/%h", // in full, like the objects, under --no-abbrev
	}
	out, err := h.git(append(flags, args...)...)
	return func(yield func(string, []rawChange) bool) {
		// No path begins with a slash, so one marks the start of a commit.
		for text := range strings.SplitSeq("\x00"+out, "\x00/") {
			commit, rest, _ := strings.Cut(text, "\x00")
			var changes []rawChange
			for entry := range slices.Chunk(git.Fields(strings.TrimLeft(rest, "\x00\n")), 2) {
				about := strings.Fields(entry[0]) // ":MODE MODE ID ID STATUS", then the path
				if len(about) == 5 && len(entry) == 2 {
					change := rawChange{path: entry[1], before: about[2], after: about[3], deleted: about[4] == "D"}
					changes = append(changes, change)
				}
			}
			if !yield(commit, changes) {
				return
			}
		}
	}, err
}

// A Deletion is a file that a commit removed or renamed. git cannot tell which:
// two records from one template are alike enough to pass for a rename.
type Deletion struct{ Path, Commit string }

// Deletions returns what the base's main line of commits removed from the logs' folders.
func (h *History) Deletions() ([]Deletion, error) {
	commits, err := h.rawLog(append([]string{"--first-parent", "--diff-filter=D", h.Base().Tip, "--"}, h.dirs()...)...)
	var all []Deletion
	for commit, changes := range commits {
		for _, change := range changes {
			all = append(all, Deletion{Path: change.path, Commit: commit})
		}
	}
	return all, err
}
