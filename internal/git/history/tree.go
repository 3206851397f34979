package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Tree is the files of one commit. It is safe for concurrent use.
type Tree struct {
	records.Source
	Commit string

	ctx     context.Context // ends its git processes
	entries map[string]entry
	stores  map[string]*git.Objects // by submodule, or "" for the repository itself
	failed  atomic.Pointer[error]   // the first object that git could not give
}

// An entry is what a commit holds at one path. The zero value is nothing.
type entry struct {
	id        string
	isFile    bool   // and not a link or a submodule
	submodule string // the folder of the repository that has it, if not the root's
}

// ReadTree lists the files that a commit has below root, which may be a bare repository.
// Given paths, it lists only those. Reading a file starts a git process, which [Tree.Close] ends.
func ReadTree(ctx context.Context, root, commit string, paths ...string) (*Tree, error) {
	return readTree(ctx, root, commit, func(string) bool { return false }, paths...)
}

// readTree also lists the submodules that it is told to enter.
func readTree(ctx context.Context, root, commit string, enters func(string) bool, paths ...string) (*Tree, error) {
	t := &Tree{Commit: commit, ctx: ctx, entries: map[string]entry{}, stores: map[string]*git.Objects{}}
	t.Root = root
	if err := t.list("", commit, enters, paths); err != nil {
		return nil, err
	}
	t.Files = slices.Sorted(maps.Keys(t.entries))
	t.Read = t.read
	return t, nil
}

func (t *Tree) list(submodule, commit string, enters func(string) bool, paths []string) error {
	dir := filepath.Join(t.Root, submodule)
	listed, err := git.ListTree(t.ctx, dir, commit, paths...)
	if err != nil && submodule != "" {
		return fmt.Errorf("submodule %s lacks commit %.12s; run git -C %[1]s fetch origin %[2]s", submodule, commit)
	}
	if err != nil {
		return t.explain(err)
	}
	t.stores[submodule] = git.NewObjects(t.ctx, dir)
	for inner, e := range listed {
		file := path.Join(submodule, inner)
		t.entries[file] = entry{id: e.ID, isFile: e.IsFile(), submodule: submodule}
		if e.IsSubmodule() && enters(file) {
			if err := t.list(file, e.ID, enters, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tree) read(file string, limit int64) (*source.File, error) {
	data, err := t.bytes(file, limit)
	if err != nil {
		return nil, err
	}
	return source.Decode(file, data), nil
}

func (t *Tree) bytes(file string, limit int64) ([]byte, error) {
	e := t.entries[file]
	switch {
	case e.id == "":
		return nil, fs.ErrNotExist
	case !e.isFile:
		return nil, errors.New("not a regular file")
	case limit == 0: // the caller asks only whether it exists
		return nil, disk.TooLarge(limit)
	}
	data, err := t.stores[e.submodule].Read(e.id, limit)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, disk.TooLarge(limit)
	}
	if err != nil {
		t.failed.CompareAndSwap(nil, &err)
	}
	return data, err
}

// Close ends the git processes, until the next read. It fails if any
// object was missing, since what was read is then not the commit.
func (t *Tree) Close() error {
	for _, store := range t.stores {
		if err := store.Close(); err != nil {
			t.failed.Store(&err) // git's own complaint says more than a broken pipe
		}
	}
	if err := t.failed.Load(); err != nil {
		return t.explain(*err)
	}
	return nil
}

// explain says how to mend a failure to read some object of the commit.
func (t *Tree) explain(err error) error {
	const settings = `\.promisor$|^extensions\.partialclone$`
	if _, unset := git.Run(t.ctx, t.Root, "config", "--local", "--get-regexp", settings); unset != nil {
		return fmt.Errorf("%w; git fsck may say why", err)
	}
	return fmt.Errorf("this partial clone lacks files of the base; run git diff --stat %.12s to fetch them", t.Commit)
}

// holds reports whether the commit has a file with just these bytes.
func (t *Tree) holds(f *source.File) bool {
	raw, err := f.Apply()
	return err == nil && git.IsBlob(t.entries[f.Path].id, string(raw))
}
