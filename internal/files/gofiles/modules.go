package gofiles

import (
	"path"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// Modules holds the path of each module in a repository, by its folder from the root.
type Modules map[string]string

// FindModules reads every go.mod among some files, but those of vendored code.
func FindModules(files []string, read func(string, int64) (*source.File, error)) Modules {
	modules := Modules{}
	for _, file := range files {
		if path.Base(file) != "go.mod" || tree.RoleOf(file).Has(tree.Vendored) {
			continue
		}
		if f, err := read(file, disk.MaxConfig); err == nil {
			modules[path.Dir(file)] = modfile.ModulePath([]byte(f.Text))
		}
	}
	return modules
}

// Holding returns the folder of the module that holds a folder, or "".
func (m Modules) Holding(dir string) string {
	for folder := range tree.Enclosing(dir) {
		if _, ok := m[folder]; ok {
			return folder
		}
	}
	return ""
}

// ImportPath returns the import path of a folder, or "" if no module holds it.
func (m Modules) ImportPath(dir string) string {
	module := m.Holding(dir)
	if m[module] == "" {
		return ""
	}
	return path.Join(m[module], tree.Relative(module, dir))
}

// Dir returns the folder that an import path would have in the repository, or "".
// Of two modules with the same path, the one that holds the folder near is meant.
func (m Modules) Dir(importPath, near string) string {
	own := m.Holding(near)
	best := ""
	for dir, modulePath := range m {
		isForeignFixture := dir != own && tree.FolderRole(dir).Has(tree.Fixture)
		if modulePath == "" || !tree.Within(importPath, modulePath) || isForeignFixture {
			continue
		}
		winsTie := modulePath == m[best] && best != own && (dir == own || dir < best)
		if len(modulePath) > len(m[best]) || winsTie {
			best = dir
		}
	}
	if best == "" {
		return ""
	}
	return path.Join(best, importPath[len(m[best]):])
}
