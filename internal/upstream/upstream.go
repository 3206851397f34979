// Package upstream finds the files of an upstream log: in a checkout, or in the user's cache, which [Sync] fills.
package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/git/history"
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

// OpenAsOf is [Open] for an earlier commit of the repository at root. If that commit holds the
// upstream's checkout, as a submodule or a plain folder, the files are those that it had then.
func OpenAsOf(ctx context.Context, o records.Origin, root, commit string) (records.Source, error) {
	if dir, isInside := o.Inside(root); isInside {
		src, err := history.ReadFolder(ctx, root, commit, dir, isWanted)
		if err != nil {
			return records.Source{}, fmt.Errorf("cannot be read in the base: %w", err)
		}
		if len(src.Files) > 0 {
			return src, nil
		}
	}
	return Open(ctx, o)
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
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
		return records.Source{Root: dir}, errors.New("is an empty folder; for a submodule, run git submodule update --init")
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
	return git.Origin(ctx, o.Checkout)
}
