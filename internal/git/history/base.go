package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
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

// At returns the base of a work tree that has a commit checked out, and is compared with that commit.
func At(commit string) Base {
	return Base{Asked: "HEAD", Ref: "HEAD", Commit: commit, Tip: commit, Head: commit}
}

// ErrNoCommits reports a repository in which every file is new.
var ErrNoCommits = errors.New("the repository has no commits yet")

var errNoRepository = errors.New("this is not a git repository")

// NoHistory reports whether there is no past at all, as opposed to one that cannot be seen.
func (b Base) NoHistory() bool {
	return errors.Is(b.err, errNoRepository) || errors.Is(b.err, ErrNoCommits)
}

// NoCommits reports whether the repository is new, so that every file in it is too.
func (b Base) NoCommits() bool { return errors.Is(b.err, ErrNoCommits) }

// Err reports a ref that was asked for and names no commit.
func (b Base) Err() error {
	if b.Asked == "" || b.Tip != "" {
		return nil
	}
	return fmt.Errorf("cannot compare with base %q: %w", b.Asked, b.err)
}

// defaultBranches are in full, so that a tag named "main" is not taken for one.
var defaultBranches = []string{
	"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master",
	"refs/heads/main", "refs/heads/master", "refs/heads/trunk",
}

// otherDefault returns the default branch of a repository that has none of the usual ones, or else HEAD.
// It is that of a remote by another name, or the only branch of a repository that has no remote.
func otherDefault(ctx context.Context, root string) string {
	out, _ := git.Run(ctx, root, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes") // then there is none
	refs := strings.Fields(out)
	for _, name := range []string{"HEAD", "main", "master", "trunk"} {
		for _, ref := range refs {
			if found, _ := path.Match("refs/remotes/*/"+name, ref); found {
				return ref
			}
		}
	}
	remotes, err := git.Run(ctx, root, "remote")
	if len(refs) == 1 && remotes == "" && err == nil {
		return refs[0]
	}
	return "HEAD"
}

func shortName(ref string) string {
	return strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/")
}

// FindBase returns the base of the repository at root for a ref, or for its default branch if that is "".
func FindBase(ctx context.Context, root, ref string) Base {
	b := Base{Asked: ref}
	if root == "" || !tree.InRepository(root) {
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
		b.Ref = cmp.Or(ref, shortName(refs[i]))
		b.Tip = tips[i]
	} else if ref == "" && head != "" {
		b = FindBase(ctx, root, otherDefault(ctx, root))
		b.Asked = ""
		b.Ref = shortName(b.Ref)
		return b
	}

	switch {
	case b.Head == "":
		b.err = whyNoHead(ctx, root)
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

// whyNoHead tells a new repository from one whose HEAD names a commit that is lost.
func whyNoHead(ctx context.Context, root string) error {
	if id, err := git.Run(ctx, root, "rev-parse", "--verify", "--quiet", "HEAD"); err == nil {
		return fmt.Errorf("git cannot read commit %.12s, which is HEAD", id)
	}
	return ErrNoCommits
}
