package verify

// A chain in Go goes on through other modules and the standard library. This file
// asks the go command what those import, which compiles nothing.

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/reach"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
)

// goLibraries holds the packages from outside the repository that some chain passes through.
type goLibraries struct {
	*verifier
	loaded  map[library]*packages.Package
	failed  map[string]error         // by module
	modules map[*imports.Edge]string // for an edge between two libraries

	edges      []*imports.Edge // one to each that is loaded
	isDoubtful bool            // one could not be loaded, or leads back into the repository
}

// A library is a package, in the version that one of the repository's modules requires.
type library struct{ module, path string }

// newGoLibraries runs the go command once for each module in which some line needs it.
func (v *verifier) newGoLibraries(checks []*importCheck) *goLibraries {
	g := &goLibraries{
		verifier: v,
		loaded:   map[library]*packages.Package{},
		failed:   map[string]error{},
		modules:  map[*imports.Edge]string{},
	}
	wanted := map[string][]string{} // by module
	for _, k := range checks {
		for _, e := range k.passedEdges() {
			if isGoLibrary(e) && goload.IsPackage(e.Written) {
				k.Skipped = v.noTypes
				wanted[g.moduleOf(e)] = append(wanted[g.moduleOf(e)], e.Written)
			}
		}
	}
	for module, paths := range wanted {
		g.isDoubtful = g.isDoubtful || module == ""
		if module == "" || v.noTypes {
			continue
		}
		slices.Sort(paths)
		req := goload.Request{Module: module, Patterns: slices.Compact(paths), Mode: goload.Graph}
		roots, err := v.snap.GoPackages(v.ctx, req)
		g.failed[module] = err
		g.isDoubtful = g.isDoubtful || err != nil
		for pkg := range packages.Postorder(roots) {
			g.loaded[library{module: module, path: pkg.ID}] = pkg
			e := g.edgeTo(pkg.ID, module)
			g.edges = append(g.edges, e)
			g.isDoubtful = g.isDoubtful || len(pkg.Errors) > 0 || e.Path != ""
		}
	}
	return g
}

// passedEdges returns edges from which a line's chains go on. All those to Go's libraries are among them.
func (k *importCheck) passedEdges() []*imports.Edge {
	if k.index == nil {
		if k.Constraint.Kind != constraint.Dependency || !slices.Contains(k.familiesOf(k.files), find.Go) {
			return nil
		}
		return slices.Collect(maps.Keys(k.explore(k.files, k.follows, nil).leads))
	}
	var edges []*imports.Edge
	for _, group := range k.index.libraries {
		if k.follows(group.edge) {
			edges = append(edges, group.edge)
		}
	}
	return edges
}

// mayMatterTo reports whether a chain through some library could change a line's verdict.
func (g *goLibraries) mayMatterTo(k *importCheck) bool {
	return g.isDoubtful || slices.ContainsFunc(g.edges, k.isListed)
}

// moduleOf returns the folder of the module that decides which version an edge leads to, or "".
func (g *goLibraries) moduleOf(e *imports.Edge) string {
	if module, isBetweenLibraries := g.modules[e]; isBetweenLibraries {
		return module
	}
	return g.set.Modules().Holding(path.Dir(e.Statement.File))
}

// importsOf returns the edges of the library that an edge leads to, and notes in the result what could not be seen.
func (g *goLibraries) importsOf(r *Result, e *imports.Edge) []*imports.Edge {
	module := g.moduleOf(e)
	pkg := g.loaded[library{module: module, path: e.Written}]
	switch {
	case g.noTypes:
	case module == "":
		r.Gaps = append(r.Gaps, outsideModules(path.Dir(e.Statement.File)))
	case g.failed[module] != nil:
		r.Gaps = append(r.Gaps, notLoaded(module, g.failed[module]))
	case pkg == nil:
	case len(pkg.GoFiles) == 0 && len(pkg.IgnoredFiles) > 0:
		r.Notes = append(r.Notes, "dependency constraints follow no chain through a library that build tags exclude")
	case len(pkg.Errors) > 0:
		r.gapf("dependency constraints may miss a chain, since %s", goload.Fault(g.snap.Root, pkg))
	}
	if pkg == nil {
		return nil
	}

	var edges []*imports.Edge
	for _, name := range slices.Sorted(maps.Keys(pkg.Imports)) {
		next := g.edgeTo(pkg.Imports[name].ID, module)
		g.modules[next] = module
		edges = append(edges, next)
	}
	return edges
}

// edgeTo returns a library's import of a package, which may lead back into the repository.
func (g *goLibraries) edgeTo(importPath, module string) *imports.Edge {
	return g.snap.Imports().Imagine(path.Join(module, "library.go"), importPath)[0]
}

// isStandard reports whether Go's standard library has a package or, if so stated, a folder of them.
// Without a toolchain, it goes by what the repository's Go files import.
func (v *verifier) isStandard(importPath string, orFolder bool) bool {
	if !gofiles.MayBeStandard(importPath) {
		return false
	}
	if src, err := v.standard(); err == nil {
		entries, _ := os.ReadDir(filepath.Join(src, filepath.FromSlash(importPath))) // if none, it has no such folder
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return orFolder || gofiles.Is(entry.Name()) })
	}
	return v.anyImport(gofiles.Among(v.snap.Files()), func(e *imports.Edge) bool { return e.Written == importPath })
}

// factFor returns what a Go driver knows of an import in one of the pass's own files, or nil.
// It has the driver's build tags, and spares a run of the go command for each package.
func (v *verifier) factFor(e *imports.Edge) reach.Tree {
	if v.Package == nil || e.Family != find.Go || !v.Package.has(e.Statement.File) {
		return nil
	}
	return v.Package.Reach[e.Written]
}

func (p *Package) has(file string) bool { return file != "" && path.Dir(file) == p.Dir }

// sightByFacts notes each import of a file that leads to a goal, by what a Go driver knows.
func (k *importCheck) sightByFacts(file string, thing int, isGoal func(*imports.Edge) bool) {
	for _, first := range k.graph.Of(file).Edges {
		tree := k.factFor(first)
		edgeTo := func(importPath string) *imports.Edge { return k.graph.Imagine(file, importPath)[0] }
		i := slices.IndexFunc(tree, func(step reach.Step) bool { return isGoal(edgeTo(step.Path)) })
		if i < 0 {
			continue
		}
		chain := []*imports.Edge{first}
		for _, importPath := range tree.Chain(i)[1:] {
			chain = append(chain, edgeTo(importPath))
		}
		k.sight(thing, chain, "")
	}
}
