package tree

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// ErrAbsent reports a tracked file that is neither on disk nor among the objects of this clone.
var ErrAbsent = errors.New("it is outside the sparse checkout")

// A Checkout reads files from the disk, and from git's index those that a sparse checkout leaves out.
type Checkout struct {
	ctx     context.Context
	root    string
	absent  []string
	folders parallel.Memo[string, map[string]*source.File]
}

// NewCheckout returns the checkout at root, of which some files are absent. They are sorted.
func NewCheckout(ctx context.Context, root string, absent []string) *Checkout {
	// What is read is kept for later runs, so the end of this context must not spoil it.
	return &Checkout{ctx: context.WithoutCancel(ctx), root: root, absent: absent}
}

// Read returns a file, unless it is larger than limit.
func (c *Checkout) Read(file string, limit int64) (*source.File, error) {
	if _, isAbsent := slices.BinarySearch(c.absent, file); !isAbsent {
		return disk.Read(c.root, file, limit)
	}
	if limit == 0 {
		return nil, ErrAbsent // the caller asks only whether it was deleted
	}
	dir := path.Dir(file)
	f := c.folders.Get(dir, func() map[string]*source.File { return c.readFolder(dir) })[file]
	switch {
	case f == nil:
		return nil, ErrAbsent
	case int64(len(f.Text)) > limit:
		return nil, disk.TooLarge(limit)
	}
	return f, nil
}

// readFolder returns those of a folder's absent files that git has. One process serves a whole log.
func (c *Checkout) readFolder(dir string) map[string]*source.File {
	objects := git.NewObjects(c.ctx, c.root)
	files := map[string]*source.File{}
	for _, file := range Below(c.absent, dir) {
		if path.Dir(file) == dir {
			files[file] = objects.File("", file, disk.MaxRecord)
		}
	}
	_ = objects.Close() // git gives up at an object that a partial clone lacks, and the rest stay absent
	return files
}
