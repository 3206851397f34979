package resolve

// Nothing in a repository says for sure what will be on Python's sys.path. This file works out what is likely.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
)

type pythonRoots struct {
	declaredRoots map[string]bool     // the top, each project's folder, each src, and what a pyproject.toml names
	holders       map[string][]string // for a top-level name, the declared roots and other folders that offer it
	strays        map[string][]string // for a top-level name, every folder that would offer it if it were on the path
	libraries     map[string]bool     // the import names of the dependencies that come from elsewhere

	usedAsPackage parallel.Memo[string, bool]
	visible       parallel.Memo[nameIn, []string]
}

func (p *python) findRoots(files []string) {
	p.declaredRoots = map[string]bool{".": true}
	p.libraries = map[string]bool{}
	var projects []string
	for _, manifest := range p.ownFiles(isPythonManifest) {
		dir := path.Dir(manifest)
		if !p.isPackage(dir) && path.Ext(manifest) != ".txt" {
			p.declaredRoots[dir] = true
		}
		if path.Ext(manifest) == ".toml" {
			project := p.config(manifest).Value
			for _, root := range configuredRoots(project) {
				p.declaredRoots[path.Join(dir, root)] = true
			}
			name := cmp.Or(settings.At(project, "project", "name"), settings.At(project, "tool", "poetry", "name"))
			projects = append(projects, name.String())
		}
		for _, distribution := range p.declaredIn(manifest) {
			p.libraries[strings.ToLower(PythonImportName(distribution))] = true
		}
	}
	for _, project := range projects {
		delete(p.libraries, strings.ToLower(PythonImportName(project)))
	}
	for dir := range p.folders {
		if path.Base(dir) == "src" && !p.isPackage(dir) {
			p.declaredRoots[dir] = true
		}
	}
	p.findHolders(files)
}

func isPythonManifest(file string) bool {
	name := path.Base(file)
	isRequirements := strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt")
	return isRequirements || name == "pyproject.toml" || name == "setup.py" || name == "setup.cfg"
}

// configuredRoots returns the folders in which a project's build or test tool looks for packages.
func configuredRoots(project *node.Value) []string {
	tool := project.Get("tool")
	roots := slices.Concat(
		settings.At(tool, "setuptools", "packages", "find", "where").Strings(),
		settings.At(tool, "setuptools", "package-dir", "").Strings(),
		settings.At(tool, "pdm", "build", "package-dir").Strings(),
		settings.At(tool, "uv", "build-backend", "module-root").Strings(),
		settings.At(tool, "maturin", "python-source").Strings(),
		settings.At(tool, "pytest", "ini_options", "pythonpath").Strings(),
		settings.At(tool, "pytest", "pythonpath").Strings(),
		settings.At(tool, "pyright", "extraPaths").Strings(),
	)
	for _, pkg := range settings.At(tool, "poetry", "packages").Each() {
		roots = append(roots, pkg.Get("from").String())
	}
	for _, pkg := range settings.At(tool, "hatch", "build", "targets", "wheel", "packages").Strings() {
		roots = append(roots, path.Dir(pkg))
	}
	return roots
}

// findHolders notes what each declared root holds, and each outermost package wherever it is.
func (p *python) findHolders(files []string) {
	p.holders = map[string][]string{}
	p.strays = map[string][]string{}
	seen := map[string]bool{}
	for _, file := range files {
		for entry := strings.TrimSuffix(file, path.Ext(file)); entry != "." && !seen[entry]; entry = path.Dir(entry) {
			seen[entry] = true
			dir := path.Dir(entry)
			p.strays[path.Base(entry)] = append(p.strays[path.Base(entry)], dir)
			isOutermost := p.folders[entry] && p.isPackage(entry) && !p.isPackage(dir)
			if (p.declaredRoots[dir] || isOutermost) && !tree.FolderRole(dir).Has(tree.Vendored) {
				p.holders[path.Base(entry)] = append(p.holders[path.Base(entry)], dir)
			}
		}
	}
}

func (p *python) isLibrary(top string) bool {
	return isPythonStandard(top) || p.libraries[strings.ToLower(top)]
}

// rootsFor returns the folders in which a file may find a top-level name, the likeliest first.
// Only a declared root above the file can hide a library.
func (p *python) rootsFor(file, top string) []string {
	return p.visible.Get(nameIn{dir: path.Dir(file), name: top}, func() []string {
		var declared, above, elsewhere []string
		isLibrary := p.isLibrary(top)
		for dir := range tree.Enclosing(path.Dir(file)) {
			entry := path.Join(dir, top)
			switch {
			case !p.folders[entry] && p.moduleFile(entry) == "":
			case p.declaredRoots[dir]:
				declared = append(declared, dir)
			case !isLibrary && p.mayBeRoot(dir):
				above = append(above, dir) // a script finds what is beside it
			}
		}
		for _, dir := range p.holders[top] {
			isOnPath := p.declaredRoots[dir] || p.mayBeRoot(dir)
			if !isLibrary && isOnPath && !tree.Within(file, dir) && !isFixtureTo(file, dir) {
				elsewhere = append(elsewhere, dir)
			}
		}
		slices.SortStableFunc(elsewhere, func(a, b string) int { return shared(file, b+"/") - shared(file, a+"/") })
		return slices.Concat(above, declared, elsewhere)
	})
}

// onAlteredPath finds a module in the nearest folder that has it, for a file that adds to sys.path.
// It returns "" if there is none.
func (p *python) onAlteredPath(file, top, module, member string) string {
	if len(p.strays[top]) == 0 || p.isLibrary(top) || !p.altersPath(file) {
		return ""
	}
	var found []string
	for _, dir := range p.strays[top] {
		if other := p.moduleOrMember(path.Join(dir, module), member); other != "" && other != file {
			found = append(found, other)
		}
	}
	found = slices.DeleteFunc(found, func(other string) bool { return isFixtureTo(file, path.Dir(other)) })
	if found = visibleFrom(file, found); len(found) == 0 {
		return ""
	}
	return found[0]
}

// altersPath reports whether a file changes sys.path, or a conftest.py does so for it.
func (p *python) altersPath(file string) bool {
	for dir := range tree.Enclosing(path.Dir(file)) {
		if conftest := path.Join(dir, "conftest.py"); p.has(conftest) && p.scan(conftest).AltersPath {
			return true
		}
	}
	return p.scan(file).AltersPath
}

// mayBeRoot reports whether a folder is neither a package nor in one.
func (p *python) mayBeRoot(dir string) bool {
	for folder := range tree.Enclosing(dir) {
		if p.declaredRoots[folder] {
			break
		}
		isNamespace := p.declaredRoots[path.Dir(folder)] && p.importsItself(folder, path.Base(folder))
		if isNamespace || (folder == dir && p.isPackage(folder)) {
			return false
		}
	}
	return true
}
