package verify

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/reach"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Package is a Go package with its types.
type Package struct {
	Dir   string // from the root
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	Fault string        // why it does not compile, or ""
	Reach reach.Imports // from a Go driver's Facts

	ignored []string // the absolute names of the files that build tags exclude
	alone   bool     // it is one file, checked without the rest of its package or its imports
}

// A program is the packages that some lines concern.
type program struct {
	*verifier
	requests map[string]*goload.Request // by module
	failed   map[string]error           // by module
	named    map[moduleImport]*Package  // without their tests
	sources  map[string]typedFile       // by path from the root
}

type typedFile struct {
	*Package
	syntax *ast.File
}

// checkTypes runs the go command once for each module that the lines concern.
func (v *verifier) checkTypes(results []*Result) {
	p := &program{
		verifier: v,
		requests: map[string]*goload.Request{},
		failed:   map[string]error{},
		named:    map[moduleImport]*Package{},
		sources:  map[string]typedFile{},
	}
	if v.Package != nil && len(results) > 0 {
		p.addSources(v.Package)
	}
	files := map[*Result][]string{}
	for _, r := range results {
		c := r.Constraint
		if c.Kind == constraint.Use && !v.onlyLine(c) {
			files[r] = v.filesOf(c)
			p.wantFiles(files[r])
		}
		if v.OwnsLogs || c.IsDeclaration() {
			p.wantNames(c)
		}
	}
	p.load()

	for _, r := range results {
		switch r.Constraint.Kind {
		case constraint.Use:
			p.checkUse(r, files[r])
		case constraint.Value:
			p.checkValue(r)
		case constraint.Members:
			p.checkMembers(r)
		case constraint.Implements:
			p.checkImplements(r)
		}
	}
}

func (p *program) want(module, pattern string) *goload.Request {
	if p.requests[module] == nil {
		p.requests[module] = &goload.Request{Module: module, Mode: goload.Types}
	}
	req := p.requests[module]
	req.Patterns = append(req.Patterns, pattern)
	return req
}

func (p *program) wantFiles(files []string) {
	for _, file := range files {
		module := p.set.Modules().Holding(path.Dir(file))
		_, unsaved := p.snap.Overlay()[file]
		if _, loaded := p.sources[file]; loaded || module == "" {
			continue
		}
		if unsaved || gofiles.Builds(filepath.Join(p.snap.Root, file)) {
			req := p.want(module, goload.Pattern(module, path.Dir(file)))
			req.Tests = req.Tests || strings.HasSuffix(file, "_test.go")
		}
	}
}

func (p *program) wantNames(c *constraint.Constraint) {
	for _, name := range c.Names {
		module := p.moduleFor(c, name)
		switch {
		case module == "" || !isLoadable(name.Package):
		case name.Dir != "" && p.set.Modules().Holding(name.Dir) == module:
			if p.holdsGo(name.Dir) {
				p.want(module, goload.Pattern(module, name.Dir))
			}
		default:
			p.want(module, name.Package)
		}
	}
}

// moduleFor returns the module from which a name is looked up, or "".
func (p *program) moduleFor(c *constraint.Constraint, name constraint.Name) string {
	modules := p.set.Modules()
	dirs := []string{name.Dir}
	if c.Kind == constraint.Implements { // two types can be compared only within one load
		dirs = []string{c.Names[0].Dir, c.Names[1].Dir}
	}
	for _, place := range c.Places() {
		dirs = append(dirs, place.Base)
	}
	for _, dir := range dirs {
		if dir != "" && modules.Holding(dir) != "" {
			return modules.Holding(dir)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(modules)) {
		if name.Dir == "" && tree.Within(dir, c.Record.Log.Root) && !tree.FolderRole(dir).Has(tree.Fixture) {
			return dir
		}
	}
	return ""
}

// isLoadable reports whether the go command would take an import path for one package, and not a flag or a pattern.
func isLoadable(importPath string) bool {
	reserved := []string{"C", "all", "cmd", "main", "std", "tool", "work"}
	return module.CheckImportPath(importPath) == nil && !slices.Contains(reserved, importPath)
}

func (p *program) load() {
	for _, module := range slices.Sorted(maps.Keys(p.requests)) {
		req := p.requests[module]
		slices.Sort(req.Patterns)
		req.Patterns = slices.Compact(req.Patterns)
		loaded, err := p.snap.GoPackages(p.ctx, *req)
		p.failed[module] = err

		// A file takes its types from the package without tests, which a broken test cannot spoil.
		var withTests []*Package
		for _, pkg := range loaded {
			if isVariant := strings.Contains(pkg.ID, " ["); isVariant {
				withTests = append(withTests, p.convert(pkg))
				continue
			}
			converted := p.convert(pkg)
			p.named[moduleImport{module: module, path: pkg.PkgPath}] = converted
			p.addSources(converted)
		}
		for _, pkg := range withTests {
			p.addSources(pkg)
		}
	}
}

func (p *program) convert(pkg *packages.Package) *Package {
	return &Package{
		Fset:    pkg.Fset,
		Files:   pkg.Syntax,
		Types:   pkg.Types,
		Info:    pkg.TypesInfo,
		Fault:   goload.Fault(p.snap.Root, pkg),
		ignored: pkg.IgnoredFiles,
	}
}

func (p *program) addSources(pkg *Package) {
	for _, syntax := range pkg.Files {
		name := p.position(pkg, syntax.Package).Filename
		if _, taken := p.sources[name]; !taken && name != "" {
			p.sources[name] = typedFile{Package: pkg, syntax: syntax}
		}
	}
}

// position returns a position from the root. It is not valid if the file is not the repository's own.
func (p *program) position(pkg *Package, pos token.Pos) token.Position {
	position := gofiles.Position(pkg.Fset, pos)
	position.Filename = tree.Relative(p.snap.Root, position.Filename)
	if !p.snap.Source().Has(position.Filename) {
		return token.Position{}
	}
	return position
}

// holdsGo reports whether a folder has a Go file, or is a module.
func (v *verifier) holdsGo(dir string) bool {
	isOwn := func(file string) bool { return gofiles.Is(file) && path.Dir(file) == dir }
	_, isModule := v.set.Modules()[dir]
	return isModule || slices.ContainsFunc(tree.Below(v.snap.Files(), dir), isOwn)
}

// noteFault tells a result that its package does not compile.
func noteFault(r *Result, pkg *Package) {
	if pkg.Fault != "" {
		r.gapf("constraints may miss something in package %s, which does not compile: %s", pkg.Types.Path(), pkg.Fault)
	}
}

func notLoaded(module string, err error) string {
	return fmt.Sprintf("the constraints that need types were not checked for %s: %v", path.Join(module, "go.mod"), err)
}

func outsideModules(dir string) string {
	return fmt.Sprintf("the constraints that need types were not checked in %s, which has no go.mod at or above it", dir)
}
