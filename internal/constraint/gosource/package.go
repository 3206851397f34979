package gosource

import (
	"cmp"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Package is the files that one build has in a folder. They are parsed when a declaration is first looked for.
type Package struct {
	Path string
	Name string // a guess, if it was not found
	Err  error  // why it was not found

	build Build
	files []*File // of the whole folder, whatever their build
	built []*File
	parts map[string][]part // by name; nil until it is parsed

	isType parallel.Memo[string, bool] // many lines may ask of one name
}

// A part is one declaration.
type part struct {
	file *File
	decl ast.Decl
}

type packageKey struct {
	path, dir, name string
	build           Build
}

// Import returns the package with an import path. If there is none, it is empty and has an error.
func (p *Program) Import(importPath string, b Build) *Package { return p.importFrom(importPath, "", b) }

func (p *Program) importFrom(importPath, from string, b Build) *Package {
	found := p.locate(importPath, from)
	if found.err != nil {
		pkg := p.pkg(packageKey{path: importPath, name: guessName(importPath)})
		pkg.Err = found.err
		return pkg
	}
	return p.pkg(packageKey{path: importPath, dir: found.dir, name: p.nameIn(found.dir), build: b})
}

// packageOf returns the package of one of the repository's files.
func (p *Program) packageOf(f *File, b Build) *Package {
	dir := tree.Relative(p.snap.Root, f.dir())
	importPath := cmp.Or(p.snap.GoModules().ImportPath(dir), "./"+dir)
	name := f.header().pkg
	if name != p.nameIn(f.dir()) {
		importPath += " " + name // an external test or a generator, which nothing can import
	}
	return p.pkg(packageKey{path: importPath, dir: f.dir(), name: name, build: b})
}

// IsIn reports whether one of the repository's files belongs to the package with an import path.
func (f *File) IsIn(importPath string) bool {
	return f.program.packageOf(f, f.program.Build).Path == importPath
}

func (p *Program) pkg(key packageKey) *Package {
	if key.build.tests != key.dir {
		key.build.tests = "" // so that the tests of every folder share it
	}
	if p.packages[key] == nil {
		p.packages[key] = &Package{Path: key.path, Name: key.name, build: key.build}
		if key.dir != "" {
			p.packages[key].files = p.folder(key.dir)
		}
	}
	return p.packages[key]
}

// nameIn returns the name of the package that importing a folder would give.
func (p *Program) nameIn(dir string) string {
	return p.names.Get(dir, func() string { return p.readName(dir) })
}

func (p *Program) readName(dir string) string {
	fallback := ""
	for _, f := range p.folder(dir) {
		name := f.header().pkg
		if name != "" && !f.IsTest() && p.Build.has(f) {
			return name
		}
		if fallback == "" || fallback == "main" { // a generator may lie beside any package
			fallback = cmp.Or(strings.TrimSuffix(name, "_test"), fallback)
		}
	}
	return fallback
}

// guessName returns "yaml" for gopkg.in/yaml.v3, and "redis" for .../go-redis/v9.
func guessName(importPath string) string {
	unversioned, _, _ := module.SplitPathVersion(importPath)
	name := strings.TrimPrefix(path.Base(unversioned), "go-")
	return name[:strings.IndexAny(name+".", ".-")]
}

// index parses the package, and returns its declarations by name.
func (pkg *Package) index() map[string][]part {
	if pkg.parts != nil {
		return pkg.parts
	}
	isBuilt := make([]bool, len(pkg.files))
	parallel.Each(len(pkg.files), func(_, i int) {
		f := pkg.files[i]
		isBuilt[i] = pkg.build.has(f) && cmp.Or(f.header().pkg, pkg.Name) == pkg.Name
		if isBuilt[i] {
			f.Syntax()
		}
	})
	pkg.parts = map[string][]part{}
	for i, f := range pkg.files {
		if !isBuilt[i] {
			continue
		}
		pkg.built = append(pkg.built, f)
		for _, decl := range f.Syntax().Parts {
			for _, name := range namesOf(decl) {
				pkg.parts[name] = append(pkg.parts[name], part{file: f, decl: decl})
			}
		}
	}
	delete(pkg.parts, "_")
	return pkg.parts
}

// Names returns what the package declares in its build.
func (pkg *Package) Names() []string { return slices.Sorted(maps.Keys(pkg.index())) }

// Declares reports whether the package declares a name in its build.
func (pkg *Package) Declares(name string) bool { return len(pkg.index()[name]) > 0 }

// Others returns the files in the package's folder that its build does not have, tests too.
func (pkg *Package) Others() []*File {
	return slices.DeleteFunc(slices.Clone(pkg.files), pkg.build.has)
}

// Excluded returns the files of the package that only other builds have, without its tests.
func (pkg *Package) Excluded() []*File {
	return slices.DeleteFunc(pkg.Others(), func(f *File) bool {
		return f.IsTest() || f.header().pkg != pkg.Name || slices.Contains(f.tags(), "ignore")
	})
}

// Unparsed returns why a declaration that mentions a word may have been lost, or nil.
func (pkg *Package) Unparsed(word string) error {
	pkg.index()
	for _, f := range pkg.built {
		text, err := f.read()
		if f.Syntax().Err != nil && (err != nil || strings.Contains(text, word)) {
			return f.Syntax().Err
		}
	}
	return nil
}

// HasType reports whether any build of the package has a type of some name.
func (pkg *Package) HasType(name string) bool {
	declaresIt := func(decl ast.Decl) bool {
		spec, ok := typeOf(decl)
		return ok && spec.Name.Name == name
	}
	hasIt := func(f *File) bool { return f.Mentions(name) && slices.ContainsFunc(f.Syntax().Parts, declaresIt) }
	return pkg.isType.Get(name, func() bool { return slices.ContainsFunc(pkg.files, hasIt) })
}

// Aliases returns the names of the aliases that some files can see: in their own
// packages, and in those that they import, as far as a filter of import paths allows.
func (p *Program) Aliases(files []*File, wanted func(importPath string) bool) map[string]bool {
	dirs := map[string]bool{}
	for _, f := range files {
		dirs[f.dir()] = true
	}
	importPaths := slices.DeleteFunc(importsOf(files), func(importPath string) bool { return !wanted(importPath) })
	p.list(importPaths)
	for _, importPath := range importPaths {
		if found := p.locate(importPath, ""); found.err == nil {
			dirs[found.dir] = true
		}
	}

	aliases := map[string]bool{}
	for dir := range dirs {
		for _, f := range p.folder(dir) {
			if f.IsTest() && !f.isOwn() {
				continue
			}
			for _, decl := range f.Syntax().Parts {
				if spec, ok := typeOf(decl); ok && spec.Assign.IsValid() {
					aliases[spec.Name.Name] = true
				}
			}
		}
	}
	return aliases
}

func importsOf(files []*File) []string {
	var importPaths []string
	for _, f := range files {
		for _, spec := range f.Syntax().Imports {
			importPaths = append(importPaths, ImportPath(spec))
		}
	}
	slices.Sort(importPaths)
	return slices.Compact(importPaths)
}

// LeadsTo reports whether one of the package's declarations names another, through any chain.
func (pkg *Package) LeadsTo(from, to string) bool {
	seen := map[string]bool{from: true}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, part := range pkg.index()[queue[0]] {
			for n := range ast.Preorder(withoutBody(part.decl)) {
				if id, ok := n.(*ast.Ident); ok && !seen[id.Name] {
					seen[id.Name] = true
					queue = append(queue, id.Name)
				}
			}
		}
	}
	return seen[to]
}
