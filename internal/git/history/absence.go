package history

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/git"
)

// An Absence is what became of something that is not in the work tree.
type Absence int

// The absences.
const (
	NeverThere Absence = iota
	Deleted
	Moved
	CutOff     // the clone lacks the commits that would tell
	Unrecorded // there is no repository, or git failed
)

// WhyAbsent says what became of the files that covers picks at or below a path, none of which is left.
// If most were moved, it also returns where one of them went.
func (h *History) WhyAbsent(base string, covers func(file string) bool) (absence Absence, movedTo string) {
	if h.Base().Head == "" {
		return h.ifUnseen(nil), ""
	}
	last, err := h.lastRemoval(base, covers)
	if last == nil {
		return h.ifUnseen(err), ""
	}
	// A partial clone may lack what it takes to compare the files. Then none is seen to have moved.
	diff := []string{"diff", "--name-status", "--find-renames", "--diff-filter=DR", "--relative", "-z"}
	out, _ := h.git(slices.Concat(diff, last, []string{"--"})...)
	var deleted, moved int
	for fields := git.Fields(out); len(fields) > 1; fields = fields[2:] {
		status, file := fields[0], fields[1]
		isRename := strings.HasPrefix(status, "R") && len(fields) > 2
		if isRename {
			fields = fields[1:]
		}
		switch {
		case !covers(file):
		case isRename:
			moved++
			movedTo = fields[1]
		default:
			deleted++
		}
	}
	if moved > deleted {
		return Moved, movedTo
	}
	return Deleted, ""
}

// lastRemoval returns what git diff must compare to see the last of some files go, or nil if there never was one.
func (h *History) lastRemoval(base string, covers func(file string) bool) ([]string, error) {
	out, err := h.git("ls-tree", "-r", "--name-only", "-z", h.Base().Head, "--", base)
	for _, file := range git.Fields(out) {
		if covers(file) {
			return []string{h.Base().Head}, nil // it is not committed yet
		}
	}
	if err != nil {
		return nil, err
	}
	commits, err := h.rawLog("--diff-filter=D", h.Base().Head, "--", base)
	for commit, changes := range commits {
		for _, change := range changes {
			if covers(change.path) {
				return []string{commit + "^", commit}, nil
			}
		}
	}
	return nil, err
}

// WhyLacksWord says whether some file below a folder ever had a word. It never returns [Moved].
func (h *History) WhyLacksWord(dir, word string) Absence {
	if h.Base().Head == "" {
		return h.ifUnseen(nil)
	}
	whole := "-G(^|[^[:alnum:]_])" + word + "([^[:alnum:]_]|$)"
	out, err := h.git("log", "-1", "--format=%h", "--no-patch", whole, h.Base().Head, "--", dir)
	if out == "" {
		return h.ifUnseen(err)
	}
	return Deleted
}

// ifUnseen is the absence of something that no commit shows.
func (h *History) ifUnseen(err error) Absence {
	switch {
	case h.Base().NoCommits():
		return NeverThere
	case h.Base().Head == "" || err != nil:
		return Unrecorded
	case h.Shallow():
		return CutOff
	}
	return NeverThere
}
