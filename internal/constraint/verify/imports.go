package verify

import (
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/reach"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
)

// An importList is the imports of one file, which is read whatever its build tags.
type importList struct {
	specs []importSpec
	err   error
}

type importSpec struct {
	path     string
	pos, end token.Position
}

func (v *verifier) importsOf(name string) importList {
	return v.imports.Get(name, func() importList {
		file, err := v.snap.Source().Read(name, disk.MaxSource)
		if err != nil {
			return importList{err: err}
		}
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, name, file.Text, parser.ImportsOnly|parser.SkipObjectResolution)
		list := importList{err: err}
		for _, spec := range syntax.Imports {
			if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
				pos := fset.PositionFor(spec.Path.Pos(), false)
				list.specs = append(list.specs, importSpec{path: imported, pos: pos, end: after(pos, len(spec.Path.Value))})
			}
		}
		return list
	})
}

func (v *verifier) checkImports(results []*Result) {
	files := map[*Result][]string{}
	var followed []string
	for _, r := range results {
		files[r] = v.filesOf(r.Constraint)
		if r.Constraint.Kind == constraint.Dependency {
			followed = append(followed, files[r]...)
		}
	}
	graph := v.loadGraph(followed)

	for _, r := range results {
		c := r.Constraint
		var sightings []sighting
		for _, file := range files[r] {
			list := v.importsOf(file)
			if list.err != nil {
				v.unreadable(r, file, list.err)
			}
			for _, spec := range list.specs {
				reached := reach.Tree{{Path: spec.path}}
				if c.Kind == constraint.Dependency {
					reached = graph.follow(r, file, spec.path)
				}
				sightings = append(sightings, v.sightImport(c, file, spec, reached)...)
			}
		}
		verb := "imports"
		if c.Kind == constraint.Dependency {
			verb = "depends on"
		}
		v.judge(r, sightings, describe(verb, c.Packages))
	}
}

// sightImport returns, for each of a line's packages, the shortest chain by which an import reaches it.
func (v *verifier) sightImport(c *constraint.Constraint, file string, spec importSpec, reached reach.Tree) []sighting {
	var sightings []sighting
	for thing, pattern := range c.Packages {
		i := slices.IndexFunc(reached, func(step reach.Step) bool {
			matched, ok := v.matchImport(pattern, step.Path, file)
			if !ok || c.Verb == constraint.Require {
				return ok
			}
			home, isInside := v.matchFolder(pattern, path.Dir(file))
			return !isInside || matched != home
		})
		if i < 0 {
			continue
		}
		what := "this imports " + spec.path
		if i > 0 {
			what = "this depends on " + reached[i].Path + " (" + strings.Join(reached.Chain(i), " → ") + ")"
		}
		sightings = append(sightings, sighting{thing: thing, pos: spec.pos, end: spec.end, what: what})
	}
	return sightings
}

// matchImport compares a pattern with an import path that a file has.
func (v *verifier) matchImport(pattern constraint.Package, importPath, file string) (matched string, ok bool) {
	if !pattern.Local {
		return pattern.Match(importPath)
	}
	dir := v.set.Modules().Dir(importPath, path.Dir(file))
	matched, ok = pattern.Match(dir)
	// A module whose path is below ours may live in another repository.
	return matched, ok && v.holdsGo(dir)
}

// matchFolder compares a pattern with the package in a folder.
func (v *verifier) matchFolder(pattern constraint.Package, dir string) (matched string, ok bool) {
	if pattern.Local {
		return pattern.Match(dir)
	}
	return pattern.Match(v.set.Modules().ImportPath(dir))
}

// An importGraph says what each import of some files leads to.
type importGraph struct {
	*verifier
	roots  map[moduleImport]*packages.Package
	failed map[string]error // by module
	trails map[moduleImport]trail
}

type moduleImport struct{ module, path string }

// A trail is all that one import leads to.
type trail struct {
	reach.Tree
	fault  string // why it may be incomplete
	tagged bool   // it passes through a package of this repository that has files behind build tags
}

// loadGraph asks the go command about those of the files' imports for which the pass has no Fact.
func (v *verifier) loadGraph(files []string) *importGraph {
	g := &importGraph{
		verifier: v,
		roots:    map[moduleImport]*packages.Package{},
		failed:   map[string]error{},
		trails:   map[moduleImport]trail{},
	}
	wanted := map[string]map[string]bool{}
	for _, file := range files {
		module := v.set.Modules().Holding(path.Dir(file))
		for _, spec := range v.importsOf(file).specs {
			if module == "" || v.factFor(file, spec.path) != nil || !isLoadable(spec.path) {
				continue
			}
			if wanted[module] == nil {
				wanted[module] = map[string]bool{}
			}
			wanted[module][spec.path] = true
		}
	}
	for module, paths := range wanted {
		req := goload.Request{Module: module, Patterns: slices.Sorted(maps.Keys(paths)), Mode: goload.Graph}
		loaded, err := v.snap.GoPackages(v.ctx, req)
		g.failed[module] = err
		for _, pkg := range loaded {
			g.roots[moduleImport{module: module, path: pkg.ID}] = pkg
		}
	}
	return g
}

// factFor returns what a Go driver knows of an import of one of the pass's own files, or nil.
func (v *verifier) factFor(file, importPath string) reach.Tree {
	if v.Package == nil || path.Dir(file) != v.Package.Dir {
		return nil
	}
	return v.Package.Reach[importPath]
}

// follow returns what an import leads to, and notes in the result what could not be seen.
func (g *importGraph) follow(r *Result, file, importPath string) reach.Tree {
	if tree := g.factFor(file, importPath); tree != nil {
		return tree
	}
	key := moduleImport{module: g.set.Modules().Holding(path.Dir(file)), path: importPath}
	switch err := g.failed[key.module]; {
	case key.module == "":
		r.Gaps = append(r.Gaps, outsideModules(path.Dir(file)))
	case err != nil:
		r.Gaps = append(r.Gaps, notLoaded(key.module, err))
	}
	pkg := g.roots[key]
	if pkg == nil {
		return reach.Tree{{Path: importPath}}
	}
	t, known := g.trails[key]
	if !known {
		t = g.walk(pkg)
		g.trails[key] = t
	}
	if t.fault != "" {
		r.gapf("dependency constraints may miss a chain, since %s", t.fault)
	}
	if t.tagged {
		r.Notes = append(r.Notes, "dependency constraints follow no chain through a file that build tags exclude")
	}
	return t.Tree
}

// walk visits the packages that one leads to, the nearest first.
func (g *importGraph) walk(root *packages.Package) trail {
	t := trail{Tree: reach.Tree{{Path: root.ID}}}
	queue := []*packages.Package{root}
	seen := map[*packages.Package]bool{root: true}
	for i := 0; i < len(queue); i++ {
		pkg := queue[i]
		isExcluded := len(pkg.GoFiles) == 0 && len(pkg.IgnoredFiles) > 0
		isOwn := g.set.Modules().Dir(pkg.ID, ".") != ""
		t.tagged = t.tagged || isExcluded || (isOwn && slices.ContainsFunc(pkg.IgnoredFiles, gofiles.IsSource))
		if len(pkg.Errors) > 0 && !isExcluded && t.fault == "" {
			t.fault = goload.Fault(g.snap.Root, pkg)
		}
		for _, name := range slices.Sorted(maps.Keys(pkg.Imports)) {
			if next := pkg.Imports[name]; !seen[next] {
				seen[next] = true
				queue = append(queue, next)
				t.Tree = append(t.Tree, reach.Step{Path: next.ID, From: i})
			}
		}
	}
	return t
}
