// Package workspace turns what a user names into what a command works on: a
// path into its repository, and a number into its record.
package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// A Workspace is where the user stands.
type Workspace struct {
	Dir     string   // the working directory, absolute
	LogDirs []string // the logs' folders as the user named them; they replace discovery

	// Unsynced lets a repository be opened though an upstream cannot be read, in order to fetch that.
	Unsynced bool

	// Note hears that the write of a killed command was finished or undone. It may be nil.
	Note func(text string)
}

// Root returns the root of the repository that holds the working directory.
func (w Workspace) Root() string { return tree.Root(w.Dir) }

// Abs returns the absolute form of a path that the user gave.
func (w Workspace) Abs(name string) string { return tree.Absolute(w.Dir, name) }

// IsDir reports whether a path that the user gave is a folder.
func (w Workspace) IsDir(name string) bool {
	info, err := os.Stat(w.Abs(name))
	return err == nil && info.IsDir()
}

// A Location is a file or a folder of a repository.
type Location struct {
	Root  string // of the repository, absolute
	Path  string // from Root, with slashes
	IsDir bool
}

// Locate finds the repository that holds a path that the user gave. The path must exist.
func (w Workspace) Locate(name string) (Location, error) {
	abs := w.Abs(name)
	info, err := os.Stat(abs)
	if err != nil {
		return Location{}, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	dir := abs
	var file string
	if !info.IsDir() {
		dir, file = filepath.Split(abs)
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return Location{}, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	root := w.rootOf(dir)
	return Location{Root: root, Path: tree.Relative(root, filepath.Join(dir, file)), IsDir: info.IsDir()}, nil
}

// rootOf returns the root of the repository that holds a folder.
func (w Workspace) rootOf(dir string) string {
	root := tree.Root(dir)
	if tree.Nearest(dir, ".git") != "" {
		return root
	}
	// Without version control, the working directory says best where the project begins.
	belowHere := tree.Within(filepath.ToSlash(root), filepath.ToSlash(w.Dir))
	foreign := tree.FolderRole(tree.Relative(w.Dir, dir)).Has(tree.Fixture | tree.Vendored)
	if belowHere && !foreign && !tree.IsProject(root) {
		return w.Root()
	}
	return root
}

// Open returns the repository that holds the working directory. It fails if there are no logs.
func (w Workspace) Open(ctx context.Context) (*snapshot.Snapshot, error) {
	snap, err := w.OpenAt(ctx, w.Root(), "")
	if err != nil {
		return nil, err
	}
	if err := NeedLogs(snap.Repo()); err != nil {
		return nil, err
	}
	return snap, nil
}

// OpenAt returns the repository at root, which may have no logs. It is compared
// with the revision base, or with the default branch if that is "". It is never half written.
func (w Workspace) OpenAt(ctx context.Context, root, base string) (*snapshot.Snapshot, error) {
	return w.open(ctx, root, snapshot.Options{Base: base})
}

// OpenToCompare is [Workspace.OpenAt] for a command that is sure to look at the base.
func (w Workspace) OpenToCompare(ctx context.Context, root, base string) (*snapshot.Snapshot, error) {
	return w.open(ctx, root, snapshot.Options{Base: base, NeedsBase: true})
}

func (w Workspace) open(ctx context.Context, root string, opts snapshot.Options) (*snapshot.Snapshot, error) {
	if err := change.Recover(ctx, root, w.Note); err != nil {
		return nil, err
	}
	for _, name := range w.LogDirs {
		dir, err := disk.Resolve(root, w.Abs(name))
		if err != nil {
			const format = "--dir %s: not a folder of this repository; for a log elsewhere, see adrvet init --upstream"
			return nil, fmt.Errorf(format, name)
		}
		opts.LogDirs = append(opts.LogDirs, tree.Relative(root, dir))
	}
	opts.Unsynced = w.Unsynced
	return snapshot.Open(ctx, root, opts)
}
