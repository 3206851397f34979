package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
)

// A Base is the merge base of HEAD and a ref.
type Base struct {
	Asked  string // the ref that the user named, or ""
	Ref    string
	Commit string // "" when there is nothing to compare with
	Tip    string // the ref's commit
	Head   string

	err error // why there is no Commit
}

// ErrNoCommits reports a repository in which every file is new.
var ErrNoCommits = errors.New("the repository has no commits yet")

var errNoRepository = errors.New("this is not a git repository")

// NoHistory reports whether there is no past at all, as opposed to one that cannot be seen.
func (b Base) NoHistory() bool {
	return errors.Is(b.err, errNoRepository) || errors.Is(b.err, ErrNoCommits)
}

// Err reports a ref that was asked for and names no commit.
func (b Base) Err() error {
	if b.Asked == "" || b.Tip != "" {
		return nil
	}
	return fmt.Errorf("cannot compare with base %q: %w", b.Asked, b.err)
}

var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master", "trunk", "HEAD"}

// FindBase returns the base of the repository at root for a ref, or for its default branch if that is "".
func FindBase(ctx context.Context, root, ref string) Base {
	b := Base{Asked: ref}
	if root == "" || tree.Nearest(root, ".git") == "" {
		b.err = errNoRepository
		return b
	}
	refs := defaultBranches
	if ref != "" {
		refs = []string{ref}
	}
	commits, err := git.Commits(ctx, root, append([]string{"HEAD", "MERGE_HEAD"}, refs...)...)
	if err != nil {
		b.err = err
		return b
	}
	head, merging, tips := commits[0], commits[1], commits[2:]
	b.Head = head
	if i := slices.IndexFunc(tips, func(commit string) bool { return commit != "" }); i >= 0 {
		b.Ref, b.Tip = refs[i], tips[i]
	}

	switch {
	case b.Head == "":
		b.err = ErrNoCommits
	case b.Tip == "":
		b.err = errors.New("git knows no such commit; check the name, or fetch it")
	case b.Tip == b.Head:
		b.Commit = b.Head
	default:
		args := []string{"merge-base", b.Tip, head}
		if merging != "" {
			args = append(args, merging) // in the middle of a merge, the work tree descends from both sides
		}
		out, _ := git.Run(ctx, root, args...) // it fails when there is none
		b.Commit = strings.TrimSpace(out)
		if b.Commit == "" {
			b.err = fmt.Errorf("HEAD and %s share no history", b.Ref)
		}
	}
	return b
}
