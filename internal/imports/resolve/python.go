package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
)

// python resolves a module's name against the folders that would be on sys.path. See python_roots.go.
type python struct {
	*Resolver
	folders map[string]bool // those with Python at or below them
	found   parallel.Memo[pythonImport, string]
	pythonRoots
}

type pythonImport struct{ root, module, member string }

func newPython(r *Resolver) *python {
	p := &python{Resolver: r, folders: map[string]bool{}}
	files := r.sourceFiles(find.Python)
	for _, file := range files {
		for dir := path.Dir(file); !p.folders[dir]; dir = path.Dir(dir) {
			p.folders[dir] = true
		}
	}
	p.findRoots(files)
	return p
}

func (p *python) resolve(file string, imp find.Import) []Target {
	if strings.HasPrefix(imp.Name, ".") {
		return []Target{p.relative(file, imp)}
	}
	name := strings.TrimSuffix(imp.Name+"."+imp.Member, ".")
	top, _, _ := strings.Cut(name, ".")
	if p.strays[top] == nil {
		return []Target{pythonLibrary(top, name)}
	}
	module := strings.ReplaceAll(imp.Name, ".", "/")

	roots := p.rootsFor(file, top)
	for _, root := range roots {
		lookUp := func() string { return p.moduleOrMember(path.Join(root, module), imp.Member) }
		found := p.found.Get(pythonImport{root: root, module: module, member: imp.Member}, lookUp)
		// redis.py, which imports redis, means the library and not itself.
		meansLibrary := found == file && imp.Name == top && !p.isPackage(path.Join(root, top))
		if found != "" && !meansLibrary {
			return []Target{localFile(found, name)}
		}
	}
	if found := p.onAlteredPath(file, top, module, imp.Member); found != "" {
		return []Target{localFile(found, name)}
	}
	for _, root := range roots {
		if p.ownsName(root, imp.Name) {
			return []Target{p.withoutFile(path.Join(root, module), imp.Member, name)}
		}
	}
	return []Target{pythonLibrary(top, name)}
}

func pythonLibrary(top, name string) Target {
	if isPythonStandard(top) {
		return outside(Standard, name)
	}
	return outside(External, name)
}

func (p *python) relative(file string, imp find.Import) Target {
	rest := strings.TrimLeft(imp.Name, ".")
	up := strings.Repeat("../", len(imp.Name)-len(rest)-1)
	module := path.Join(path.Dir(file), up, strings.ReplaceAll(rest, ".", "/"))
	if tree.Within(module, "..") {
		return unknown(imp.Name, "it leads out of the repository")
	}
	names := p.namesAt(file, path.Join(module, imp.Member))
	if found := p.moduleOrMember(module, imp.Member); found != "" {
		return localFile(found, names...)
	}
	return p.withoutFile(module, imp.Member, names...)
}

// moduleOrMember returns the file that "from module import member" leads to, or "". The member may be "".
func (p *python) moduleOrMember(module, member string) string {
	if member != "" {
		if found := p.moduleFile(path.Join(module, member)); found != "" {
			return found
		}
		if p.folders[path.Join(module, member)] {
			return "" // a package with no __init__.py
		}
	}
	return p.moduleFile(module)
}

// moduleFile takes a module's path without an extension.
func (p *python) moduleFile(module string) string {
	if !p.folders[module] {
		return p.first(module+".py", module+".pyi")
	}
	init := path.Join(module, "__init__")
	return p.first(init+".py", module+".py", init+".pyi", module+".pyi")
}

func (p *python) isPackage(dir string) bool {
	return p.has(path.Join(dir, "__init__.py")) || p.has(path.Join(dir, "__init__.pyi"))
}

// withoutFile returns the target for a module that is only a folder, or is not there.
func (p *python) withoutFile(module, member string, names ...string) Target {
	if p.folders[module] {
		module = path.Join(module, member)
	}
	if p.folders[module] {
		return Target{Origin: Local, Names: names, Path: module}
	}
	return absent(module, names...)
}

// ownsName reports whether a module that has no file would be below a root, and so is no library's.
// A mere folder proves little: alembic/env.py does not hide the library alembic.
func (p *python) ownsName(root, name string) bool {
	top, rest, isNested := strings.Cut(name, ".")
	second, _, _ := strings.Cut(rest, ".")
	dir := path.Join(root, top)
	switch {
	case p.isPackage(dir):
		return true
	case !p.folders[dir] || p.isLibrary(top):
		return false
	}
	return path.Base(root) == "src" || (isNested && p.folders[path.Join(dir, second)]) || p.importsItself(dir, top)
}

// importsItself reports whether a folder with no __init__.py is used as a package by its own files.
func (p *python) importsItself(dir, name string) bool {
	return p.usedAsPackage.Get(dir, func() bool {
		isOwnModule := func(imp find.Import) bool {
			rest, isBelow := strings.CutPrefix(imp.Name, name+".")
			return isBelow && p.moduleFile(path.Join(dir, strings.ReplaceAll(rest, ".", "/"))) != ""
		}
		return slices.ContainsFunc(tree.Below(p.source.Files, dir), func(file string) bool {
			return find.FamilyOf(file) == find.Python && slices.ContainsFunc(p.scan(file).Imports, isOwnModule)
		})
	})
}

func (p *python) namesOf(file string) []string {
	module := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/__init__")
	return p.namesAt(file, module)
}

// namesAt returns the absolute names of the module at a path, as a file near it would write them.
func (p *python) namesAt(file, module string) []string {
	var names []string
	for root := range tree.Enclosing(path.Dir(file)) {
		if root == module || !tree.Within(module, root) {
			continue
		}
		name := strings.ReplaceAll(tree.Relative(root, module), "/", ".")
		top, _, _ := strings.Cut(name, ".")
		startsPackage := !p.isPackage(root) && tree.Within(file, path.Join(root, top))
		if p.declaredRoots[root] || (startsPackage && !p.isLibrary(top)) {
			names = append(names, name)
		}
	}
	return names
}
