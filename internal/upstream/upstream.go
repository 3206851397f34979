// Package upstream finds the files of an upstream log: in a checkout, or in the user's cache, which [Sync] fills.
package upstream

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Open returns the files of an upstream, and fetches nothing. Its error says what to do, and
// its source then has only a Root: the folder in which the files would appear, if that is known.
func Open(ctx context.Context, o records.Origin) (records.Source, error) {
	switch {
	case o.Checkout != "":
		return openCheckout(ctx, o.Checkout)
	case o.Commit == "":
		return records.Source{}, errors.New("has no commit; adrvet sync --update pins the newest")
	}
	c, err := copyOf(o)
	if err != nil {
		return records.Source{}, fmt.Errorf("cannot be read: %w", err)
	}
	src := records.Source{Root: c.root()}
	files, ok := c.list()
	if !ok {
		return src, fmt.Errorf("is not synced at commit %.12s; run adrvet sync", o.Commit)
	}
	src.Files = files
	src.Read = func(file string, limit int64) (*source.File, error) { return disk.Read(c.root(), file, limit) }
	return src, nil
}

func openCheckout(ctx context.Context, dir string) (records.Source, error) {
	const remedy = "check that repository out there, or give git and commit in place of path"
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) || (err == nil && !info.IsDir()):
		return records.Source{Root: dir}, fmt.Errorf("has no folder at %s; %s", dir, remedy)
	case err != nil:
		return records.Source{Root: dir}, fmt.Errorf("cannot be read at %s: %w; %s", dir, disk.Cause(err), remedy)
	}
	src := records.DiskContext(ctx, dir)
	if len(src.Gaps) > 0 {
		return records.Source{Root: dir}, fmt.Errorf("cannot be read in full; in its folder, %s", src.Gaps[0].Reason)
	}
	return src, nil
}

// Address returns what git calls an upstream's repository. That of a checkout is its remote "origin", or "".
func Address(ctx context.Context, o records.Origin) string {
	if _, err := os.Lstat(filepath.Join(o.Checkout, ".git")); o.Checkout == "" || err != nil {
		return o.Address
	}
	out, _ := git.Run(ctx, o.Checkout, "config", "-z", "--get", "remote.origin.url") // fails if there is none
	return append(git.Fields(out), "")[0]
}

// A cached copy is the pages and settings of one commit. It appears whole, by a rename, and never changes:
//
//	CACHE/adrvet/upstream/REPOSITORY/COMMIT/NAME/...   the files, in a folder named as a clone would be
//	CACHE/adrvet/upstream/REPOSITORY/COMMIT/.files     their paths, since a cleaner may delete some
type cached struct {
	home   string // of every commit of the repository
	commit string
	name   string
}

const manifest = ".files"

func copyOf(o records.Origin) (cached, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return cached{}, fmt.Errorf("there is no cache folder: %w", err)
	}
	identity := giturl.Identity(o.Address)
	sum := sha256.Sum256([]byte(identity))
	name := path.Base(identity) // a repository that is named like a log is one
	if !filepath.IsLocal(name) || name[0] == '.' {
		name = "repository"
	}
	home := filepath.Join(cache, "adrvet", "upstream", fmt.Sprintf("%x", sum[:8]))
	return cached{home: home, commit: o.Commit, name: name}, nil
}

func (c cached) dir() string { return filepath.Join(c.home, c.commit) }

func (c cached) root() string { return filepath.Join(c.dir(), c.name) }

// list returns the files of the copy, and reports whether it is whole.
func (c cached) list() (files []string, ok bool) {
	written, err := os.ReadFile(filepath.Join(c.dir(), manifest))
	if err != nil {
		return nil, false
	}
	files = tree.Walk(c.root(), ".").Files
	return files, slices.Equal(files, git.Fields(string(written)))
}
