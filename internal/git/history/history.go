// Package history reads a repository as it was at the base of the work in
// hand. However long the log, it runs a fixed number of git processes.
package history

import (
	"context"
	"regexp"
	"slices"
	"sync"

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
	// Loses reports whether a record of the base may be gone. It is cheap too.
	Loses func() bool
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
	logsThen := sync.OnceValues(func() (*Tree, error) { return h.tree(h.Base().Commit, h.dirs()...) })
	h.Adds = sync.OnceValue(func() bool { return h.adds(logsThen) })
	h.Loses = sync.OnceValue(func() bool { return h.loses(logsThen) })
	h.Gap = sync.OnceValue(h.gap)
	h.Changed = sync.OnceValues(func() ([]string, error) {
		before, err := h.Before()
		if err != nil {
			return nil, err
		}
		return before.changed()
	})
	h.Before = sync.OnceValues(func() (*Past, error) { return h.At(h.Base().Commit) })
	h.Tip = sync.OnceValues(func() (*Past, error) {
		if h.Base().Tip == h.Base().Commit {
			return h.Before()
		}
		return h.At(h.Base().Tip)
	})
	return h
}

func (h *History) git(args ...string) (string, error) { return git.Run(h.ctx, h.repo.Root, args...) }

// tree lists a commit, or some of its folders. It goes into the submodules that hold some of today's files.
func (h *History) tree(commit string, dirs ...string) (*Tree, error) {
	enters := func(dir string) bool { return h.repo.Has(dir) && len(tree.Below(h.repo.Files, dir)) > 0 }
	return readTree(h.ctx, h.repo.Root, commit, enters, dirs...)
}

// Objects returns a reader for the files of many commits, which the caller must close.
func (h *History) Objects() *git.Objects { return git.NewObjects(h.ctx, h.repo.Root) }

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

func (h *History) adds(logsThen func() (*Tree, error)) bool {
	if len(h.repo.Logs) == 0 || h.Base().Commit == "" {
		return false
	}
	then, err := logsThen()
	if err != nil {
		return true // so that the caller asks for more, and meets the error
	}
	for _, log := range h.repo.Logs {
		isNew := func(r *records.Record) bool { return tree.Within(r.Path, log.Dir) && !then.Has(r.Path) }
		if slices.ContainsFunc(log.Records, isNew) {
			return true
		}
	}
	return false
}

func (h *History) loses(logsThen func() (*Tree, error)) bool {
	if h.Base().Commit == "" {
		return false
	}
	for r := range h.repo.Records() {
		if r.Shared {
			return true // a list of files cannot tell
		}
	}
	then, err := logsThen()
	isGone := func(file string) bool { return h.repo.At(file) == nil && (!h.repo.Has(file) || h.repo.Gone(file)) }
	return err != nil || slices.ContainsFunc(then.Files, isGone)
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
