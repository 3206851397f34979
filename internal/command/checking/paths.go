package checking

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// Paths are the files and folders to check, from the root and sorted. No paths means the whole repository.
type Paths []string

// Covers reports whether a file or a folder is one of the paths, or lies below one.
func (p Paths) Covers(file string) bool {
	if len(p) == 0 {
		return true
	}
	for dir := range tree.Enclosing(file) {
		if _, found := slices.BinarySearch(p, dir); found {
			return true
		}
	}
	return false
}

// Locate returns the root of the one repository that the user's paths are in, and the paths from there.
func Locate(ws workspace.Workspace, names []string) (root string, paths Paths, err error) {
	if len(names) == 0 {
		return ws.Root(), nil, nil
	}
	for _, name := range names {
		if filepath.Base(name) == "..." {
			name = filepath.Dir(name) // a habit from the go command
		}
		at, err := locate(ws, name)
		if err != nil {
			return "", nil, err
		}
		if root != "" && at.Root != root {
			return "", nil, fmt.Errorf("%s and %s are in different projects; check each by itself", names[0], name)
		}
		root = at.Root
		paths = append(paths, at.Path)
	}
	slices.Sort(paths)
	return root, paths, nil
}

// locate lets only a folder name a nested project, since a hook passes whatever changed, fixtures too.
func locate(ws workspace.Workspace, name string) (workspace.Location, error) {
	at, err := ws.Locate(name)
	if err != nil || at.IsDir {
		return at, err
	}
	here := ws.Root()
	if tree.Nearest(at.Root, ".git") != here {
		return at, nil
	}
	return workspace.Location{Root: here, Path: tree.Relative(here, filepath.Join(at.Root, at.Path))}, nil
}
