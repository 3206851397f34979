// Package gosource finds Go's types from source, and compiles nothing.
//
// It is cheap because it is lazy. A [Slice] holds only the declarations that a question leads to, and a package is
// found and parsed only when a slice reaches it. The go command says which build is meant, and where other modules are.
package gosource

import (
	"context"
	"errors"
	"go/build"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// A Program is one module, and all that it can import. It is not safe for concurrent use.
type Program struct {
	Build Build // the one that the go command would make

	ctx      context.Context
	snap     *snapshot.Snapshot
	module   string // its folder from the root, or "" for the code that is in none
	settings build.Context
	fset     *token.FileSet

	listed   map[string]location           // by import path
	folders  map[string][]*File            // by absolute name
	names    parallel.Memo[string, string] // of each folder's package
	packages map[packageKey]*Package
}

// A location is the absolute folder of a package, or why there is none.
type location struct {
	dir string
	err error
}

// Open prepares to read a module, given its folder from the root. It fails if the go command cannot work there.
func Open(ctx context.Context, snap *snapshot.Snapshot, module string) (*Program, error) {
	settings, err := goload.Settings(ctx, snap.Root, module)
	if err != nil {
		return nil, err
	}
	return &Program{
		fset:     token.NewFileSet(),
		Build:    buildOf(settings),
		ctx:      ctx,
		snap:     snap,
		module:   module,
		settings: settings,
		listed:   map[string]location{},
		folders:  map[string][]*File{},
		packages: map[packageKey]*Package{},
	}, nil
}

// Fset returns what the positions of the program's files refer to.
func (p *Program) Fset() *token.FileSet { return p.fset }

func (p *Program) absolute(name string) string {
	return filepath.Join(p.snap.Root, filepath.FromSlash(name))
}

// locate finds the package that an import path means in a folder.
func (p *Program) locate(importPath, from string) location {
	standard := filepath.Join(p.settings.GOROOT, "src")
	if tree.Within(filepath.ToSlash(from), filepath.ToSlash(standard)) {
		if vendored := filepath.Join(standard, "vendor", importPath); len(p.folder(vendored)) > 0 {
			return location{dir: vendored}
		}
	}
	if dir := p.nearby(importPath); dir != "" {
		return location{dir: dir}
	}
	p.list([]string{importPath})
	found := p.listed[importPath]
	if dir := p.snap.GoModules().Dir(importPath, p.module); found.err != nil && dir != "" && p.holdsGo(dir) {
		return location{dir: p.absolute(dir)} // another of the repository's modules, which this one does not require
	}
	return found
}

// nearby returns the folder of one of the module's own packages, or the standard library's, or "".
// For those the go command need not read, or download, any other module.
func (p *Program) nearby(importPath string) string {
	if !goload.IsPackage(importPath) {
		return ""
	}
	modules := p.snap.GoModules()
	if dir := modules.Dir(importPath, p.module); dir != "" && modules.Holding(dir) == p.module && p.holdsGo(dir) {
		return p.absolute(dir)
	}
	if dir := filepath.Join(p.settings.GOROOT, "src", importPath); len(p.folder(dir)) > 0 {
		return dir
	}
	return ""
}

func (p *Program) holdsGo(dir string) bool { return len(p.folder(p.absolute(dir))) > 0 }

// list asks the go command where some packages are. It also learns of all that they import.
func (p *Program) list(importPaths []string) {
	var unknown []string
	for _, importPath := range importPaths {
		if _, known := p.listed[importPath]; known || p.nearby(importPath) != "" {
			continue
		}
		p.listed[importPath] = location{err: errors.New("no module provides the package " + importPath)}
		if p.module != "" && goload.IsPackage(importPath) {
			unknown = append(unknown, importPath)
		}
	}
	if unknown == nil {
		return
	}
	slices.Sort(unknown)
	loaded, err := p.snap.GoPackages(p.ctx, goload.Request{Module: p.module, Patterns: unknown, Mode: goload.Graph})
	if err != nil {
		for _, importPath := range unknown {
			p.listed[importPath] = location{err: err}
		}
	}
	for pkg := range packages.Postorder(loaded) {
		if pkg.Dir != "" {
			p.listed[pkg.ID] = location{dir: pkg.Dir}
		} else if len(pkg.Errors) > 0 {
			p.listed[pkg.ID] = location{err: errors.New(goload.Fault(p.snap.Root, pkg))}
		}
	}
}

// folder returns the Go files in a folder, of every build. They include unsaved ones, and those that git ignores.
func (p *Program) folder(dir string) []*File {
	if files, ok := p.folders[dir]; ok {
		return files
	}
	var names []string
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds no package
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	inner := tree.Relative(p.snap.Root, dir)
	for unsaved := range p.snap.Overlay() {
		if path.Dir(unsaved) == inner {
			names = append(names, path.Base(unsaved))
		}
	}
	slices.Sort(names)

	var files []*File
	for _, name := range slices.Compact(names) {
		contents, isUnsaved := p.snap.Overlay()[path.Join(inner, name)]
		if isDeleted := isUnsaved && contents == nil; gofiles.Is(name) && !isDeleted {
			files = append(files, &File{program: p, Name: filepath.Join(dir, name)})
		}
	}
	p.folders[dir] = files
	return files
}

// File returns one of the repository's Go files, given from the root.
func (p *Program) File(name string) *File {
	name = p.absolute(name)
	for _, f := range p.folder(filepath.Dir(name)) {
		if f.Name == name {
			return f
		}
	}
	return &File{program: p, Name: name} // it is gone, and reading it will say so
}
