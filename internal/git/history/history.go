// Package history reads a repository as it was at the base of the work in
// hand. However long the log, it runs a fixed number of git processes.
package history

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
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
	// Before and Tip return the logs at the merge base and at the ref's own commit.
	Before, Tip func() (*Past, error)
	// Changed returns the files that differ from the base, or are new or gone.
	Changed func() ([]string, error)
	// Gap says why the base shows less than was asked for, or is "".
	Gap func() string

	ctx  context.Context // ends its git processes
	repo *records.Repo
	ref  string
}

// A Base is the merge base of HEAD and a ref.
type Base struct {
	Ref    string
	Commit string // "" when there is nothing to compare with
	Tip    string // the ref's commit
	Head   string

	err error // why there is no Commit
}

// ErrNoCommits reports a repository in which every file is new.
var ErrNoCommits = errors.New("the repository has no commits yet")

// New returns the history of a repository against a ref, or against its default branch.
func New(ctx context.Context, repo *records.Repo, ref string) *History {
	h := &History{ctx: ctx, repo: repo, ref: ref}
	h.Base, h.Adds, h.Gap = sync.OnceValue(h.resolve), sync.OnceValue(h.adds), sync.OnceValue(h.gap)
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

// Err reports a ref that was asked for and names no commit.
func (h *History) Err() error {
	if h.ref == "" || h.Base().Tip != "" {
		return nil
	}
	return fmt.Errorf("cannot compare with base %q: %w", h.ref, h.Base().err)
}

var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master", "trunk", "HEAD"}

func (h *History) resolve() Base {
	if h.repo.Root == "" || tree.Nearest(h.repo.Root, ".git") == "" {
		return Base{err: errors.New("this is not a git repository")}
	}
	refs := defaultBranches
	if h.ref != "" {
		refs = []string{h.ref}
	}
	commits, err := git.Commits(h.ctx, h.repo.Root, append(slices.Clone(refs), "HEAD", "MERGE_HEAD")...)
	if err != nil {
		return Base{err: err}
	}
	b := Base{Head: commits[len(refs)]}
	if i := slices.IndexFunc(commits[:len(refs)], func(commit string) bool { return commit != "" }); i >= 0 {
		b.Ref, b.Tip = refs[i], commits[i]
	}
	switch {
	case b.Head == "":
		b.err = ErrNoCommits
	case b.Tip == "":
		b.err = errors.New("git knows no such commit; check the name, or fetch it")
	case b.Tip == b.Head:
		b.Commit = b.Head
	default:
		// In the middle of a merge, the work tree descends from both of its sides.
		out, _ := h.git(append([]string{"merge-base", b.Tip}, strings.Fields(b.Head+" "+commits[len(refs)+1])...)...) // it fails when there is none
		if b.Commit = strings.TrimSpace(out); b.Commit == "" {
			b.err = fmt.Errorf("HEAD and %s share no history", b.Ref)
		}
	}
	return b
}

func (h *History) git(args ...string) (string, error) { return git.Run(h.ctx, h.repo.Root, args...) }

func (h *History) gap() string {
	b := h.Base()
	if b.Head == "" {
		return "history is missing: " + b.err.Error()
	} else if b.Commit != "" && b.Commit != b.Head {
		return ""
	}
	switch shallow, _ := h.git("rev-parse", "--is-shallow-repository"); { // without an answer, assume not
	case shallow == "true\n":
		return "history is missing: this is a shallow clone; run git fetch --unshallow"
	case b.err != nil:
		return "history is missing: " + b.err.Error()
	case b.Ref == "HEAD" && h.ref == "":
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
	for _, log := range h.repo.Logs {
		if err != nil || slices.ContainsFunc(log.Records, func(r *records.Record) bool { return tree.Within(r.Path, log.Dir) && then[r.Path] == "" }) {
			return true
		}
	}
	return false
}

// list returns the object of each file in a commit. That of a link or a submodule is notFile.
func (h *History) list(commit string, dirs ...string) (map[string]string, error) {
	out, err := h.git(append([]string{"ls-tree", "-r", "-z", commit, "--"}, dirs...)...)
	objects := map[string]string{}
	for _, entry := range git.Fields(out) {
		about, file, _ := strings.Cut(entry, "\t") // MODE TYPE ID
		if objects[file] = notFile; strings.HasPrefix(about, "100") {
			objects[file] = about[strings.LastIndexByte(about, ' ')+1:]
		}
	}
	return objects, err
}

const notFile = "-"

func (h *History) changed() ([]string, error) {
	before, err := h.Before()
	if err != nil {
		return nil, err
	}
	out, err := h.git("diff", "--name-only", "-z", "--no-renames", "--relative", before.Commit, "--")
	files := git.Fields(out)
	for _, file := range h.repo.Files {
		if !before.Has(file) { // git diff does not see untracked files
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), err
}

// Waives reports whether the message of a commit since the base waives a rule, with a reason.
func (h *History) Waives(rule string) (bool, error) {
	messages, err := h.git("log", "--no-show-signature", "--format=%B", h.Base().Commit+".."+h.Base().Head, "--")
	return regexp.MustCompile(`(?m)^[ \t]*adrvet:ignore(?:-file)?[ \t]+` + regexp.QuoteMeta(rule) + `[ \t:]+.*[\pL\d]`).MatchString(messages), err
}

// A Deletion is a file that a commit removed or renamed. git cannot tell which:
// two records from one template are alike enough to pass for a rename.
type Deletion struct{ Path, Commit string }

// Deletions returns what the base's main line of commits removed from the logs' folders.
func (h *History) Deletions() ([]Deletion, error) {
	out, err := h.git(append([]string{
		"log", "--no-show-signature", "--no-follow", "--first-parent", "-m", "--no-renames", "--diff-filter=D", "--name-only", "--relative", "-z", "--format=/%h", h.Base().Tip, "--",
	}, h.dirs()...)...)
	var all []Deletion
	var commit string
	for _, field := range git.Fields(out) {
		if id, ok := strings.CutPrefix(field, "/"); ok { // no path begins so
			commit = id
		} else if file := strings.TrimPrefix(field, "\n"); file != "" {
			all = append(all, Deletion{file, commit})
		}
	}
	return all, err
}
