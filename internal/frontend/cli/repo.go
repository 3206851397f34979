package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// abs resolves a path from the command line.
func (a *app) abs(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(a.dir, name)
}

// locate returns the root of the repository that holds a path from the command
// line, and the path from there.
func (a *app) locate(name string) (root, rel string, err error) {
	abs := a.abs(name)
	info, err := os.Stat(abs)
	if err != nil {
		return "", "", fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	dir, base := abs, ""
	if !info.IsDir() {
		dir, base = filepath.Split(abs)
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", "", fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	// Without version control, the working directory says best where the project begins.
	if root = tree.Root(dir); tree.Nearest(dir, ".git") == "" && tree.Within(filepath.ToSlash(root), filepath.ToSlash(a.dir)) &&
		!tree.FolderRole(tree.Relative(a.dir, dir)).Has(tree.Fixture|tree.Vendored) && !tree.IsProject(root) {
		root = tree.Root(a.dir)
	}
	return root, tree.Relative(root, filepath.Join(dir, base)), nil
}

// folders returns the --dir folders, from the root.
func (a *app) folders(root string) ([]string, error) {
	var dirs []string
	for _, name := range a.logDirs {
		dir, err := disk.Resolve(root, a.abs(name))
		if err != nil {
			return nil, fmt.Errorf("--dir %s: not a folder of this repository", name)
		}
		dirs = append(dirs, tree.Relative(root, dir))
	}
	return dirs, nil
}

// openAt returns the repository at root, with a base. It may have no logs.
func (a *app) openAt(root, base string) (*snapshot.Snapshot, error) {
	dirs, err := a.folders(root)
	if err != nil {
		return nil, err
	}
	return snapshot.Open(a.ctx, root, snapshot.Options{LogDirs: dirs, Base: base})
}

// open returns the repository that holds the working directory. It fails if there are no logs.
func (a *app) open() (*snapshot.Snapshot, error) {
	snap, err := a.openAt(tree.Root(a.dir), "")
	if err == nil && len(snap.Repo().Logs) == 0 {
		err = noRecords(snap.Repo())
	}
	return snap, err
}

func noRecords(repo *records.Repo) error {
	if skipped := repo.Unread; len(skipped) > 0 {
		const named = 5
		if len(skipped) > named {
			skipped = append(slices.Clone(skipped[:named]), suggest.Count(len(skipped)-named, "other"))
		}
		return fmt.Errorf("found no decision records in %s\nSkipped, since they are not named like 0007-title.md or ADR-7-title.md: %s", repo.Root, suggest.Join(skipped, "and"))
	}
	return fmt.Errorf("found no decision records in %s\n%s", repo.Root, strings.TrimSpace(`
Looked for adr.yaml, .adr-dir, .log4brains.yml and gov/config.toml, for folders named like adr or decisions, and for files named like ADR-7-title.md.
Name the folder with --dir, or start a log with adrvet init.`))
}
