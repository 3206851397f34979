// Package history reads a repository as it was at the base of the work in
// hand. However long the log, it runs a fixed number of git processes.
package history

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// A History answers each question once, when it is first asked.
type History struct {
	// Base returns what the work tree is compared with.
	Base func() Base
	// Adds reports whether some record's path is not in the base. It is the cheap question.
	Adds func() bool
	// Before and Tip return the logs at the merge base and at the ref's own commit.
	Before, Tip func() (*Past, error)
	// Changed returns the files that differ from the base, or are new or gone.
	Changed func() ([]string, error)
	// Gap says why the base shows less than was asked for, or is "".
	Gap func() string

	ctx     context.Context // ends its git processes
	repo    *records.Repo
	unsaved []string // files whose changes git cannot see, sorted
}

// New returns the history of a repository, some of whose files may differ from the disk.
func New(ctx context.Context, repo *records.Repo, base func() Base, unsaved []string) *History {
	h := &History{Base: base, ctx: ctx, repo: repo, unsaved: unsaved}
	h.Adds = sync.OnceValue(h.adds)
	h.Gap = sync.OnceValue(h.gap)
	h.Changed = sync.OnceValues(h.changed)
	h.Before = sync.OnceValues(func() (*Past, error) { return h.at(h.Base().Commit) })
	h.Tip = sync.OnceValues(func() (*Past, error) {
		if h.Base().Tip == h.Base().Commit {
			return h.Before()
		}
		return h.at(h.Base().Tip)
	})
	return h
}

func (h *History) git(args ...string) (string, error) { return git.Run(h.ctx, h.repo.Root, args...) }

func (h *History) gap() string {
	b := h.Base()
	if b.NoHistory() {
		return "history is missing: " + b.err.Error()
	}
	if b.Head == "" {
		return "git failed; mend this: " + b.err.Error()
	}
	belowHead := b.Commit != "" && b.Commit != b.Head
	if belowHead || b.Asked == "HEAD" {
		return ""
	}
	switch {
	case h.Shallow():
		return "history is missing: this is a shallow clone; run git fetch --unshallow, or check out with fetch-depth: 0"
	case b.err != nil:
		return "history is missing: " + b.err.Error() + "; name another base with --base"
	case b.Ref == "HEAD" && b.Asked == "":
		return "there is no default branch, so the base is HEAD; name one with --base"
	}
	return ""
}

func (h *History) dirs() []string {
	var dirs []string
	for _, log := range h.repo.Logs {
		dirs = append(dirs, log.Dir)
	}
	return dirs
}

func (h *History) adds() bool {
	if len(h.repo.Logs) == 0 || h.Base().Commit == "" {
		return false
	}
	then, err := h.list(h.Base().Commit, h.dirs()...)
	if err != nil {
		return true // so that the caller asks for more, and meets the error
	}
	for _, log := range h.repo.Logs {
		isNew := func(r *records.Record) bool { return tree.Within(r.Path, log.Dir) && then[r.Path].id == "" }
		if slices.ContainsFunc(log.Records, isNew) {
			return true
		}
	}
	return false
}

func (h *History) changed() ([]string, error) {
	before, err := h.Before()
	if err != nil {
		return nil, err
	}
	out, err := h.git("diff", "--name-only", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty",
		before.Commit, "--")
	if err != nil {
		return nil, h.explain(err, before.Commit)
	}
	hidden, err := h.changedInSecret(before)
	files := append(git.Fields(out), hidden...)
	for _, file := range h.repo.Files {
		if !before.Has(file) { // git diff does not see untracked files
			files = append(files, file)
		}
	}
	isUnsaved := func(file string) bool {
		_, found := slices.BinarySearch(h.unsaved, file)
		return found
	}
	files = slices.DeleteFunc(files, isUnsaved) // git saw the disk's version of these
	for _, file := range h.unsaved {
		now, err := h.repo.Read(file, disk.MaxSource)
		inNeither := !before.Has(file) && !h.repo.Has(file)
		if !inNeither && (err != nil || !before.holds(now)) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err
}

// changedInSecret returns the changed files that git diff has been told to overlook, as by core.ignoreStat.
func (h *History) changedInSecret(before *Past) ([]string, error) {
	listed, err := git.ListTracked(h.ctx, h.repo.Root)
	if err != nil {
		return nil, err
	}
	var changed, present []string
	for _, file := range slices.Concat(listed.Assumed, listed.Skipped) {
		_, sparse := slices.BinarySearch(h.repo.Absent, file)
		switch {
		case sparse || !before.objects[file].isFile:
		case h.repo.Gone(file):
			changed = append(changed, file)
		default:
			present = append(present, file)
		}
	}
	ids, err := git.BlobIDs(h.ctx, h.repo.Root, present)
	for i, id := range ids {
		if id != before.objects[present[i]].id {
			changed = append(changed, present[i])
		}
	}
	return changed, err
}

// Waives reports whether the message of a commit since the base waives a rule, with a reason.
func (h *History) Waives(rule string) (bool, error) {
	base := h.Base()
	messages, err := h.git("log", "--format=%B", base.Commit+".."+base.Head, "--")
	return MessageWaives(messages, rule), err
}

// MessageWaives reports whether a commit's message waives a rule, with a reason.
func MessageWaives(message, rule string) bool {
	// "adrvet:ignore required-record only a typo"
	waiver := regexp.MustCompile(`(?m)^[ \t]*adrvet:ignore(?:-file)?[ \t]+` + regexp.QuoteMeta(rule) + `[ \t:]+.*[\pL\d]`)
	return waiver.MatchString(message)
}

// A Deletion is a file that a commit removed or renamed. git cannot tell which:
// two records from one template are alike enough to pass for a rename.
type Deletion struct{ Path, Commit string }

// Deletions returns what the base's main line of commits removed from the logs' folders.
func (h *History) Deletions() ([]Deletion, error) {
	args := []string{
		"log",
		"--first-parent", "-m", // a merge counts as one change to the main line
		"--no-renames", "--diff-filter=D",
		"--name-only", "--relative", "-z", "--format=/%h",
		h.Base().Tip, "--",
	}
	out, err := h.git(append(args, h.dirs()...)...)
	var all []Deletion
	var commit string
	for _, field := range git.Fields(out) {
		if id, ok := strings.CutPrefix(field, "/"); ok { // no path begins so
			commit = id
		} else if file := strings.TrimPrefix(field, "\n"); file != "" {
			all = append(all, Deletion{Path: file, Commit: commit})
		}
	}
	return all, err
}
