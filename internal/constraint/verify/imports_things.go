package verify

// This file compares an import with what a line names.

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

// A thing is one name or path of a line.
type thing struct {
	constraint.Package
	graph *imports.Graph
	base  string // the part of a path that has no star

	patterns  map[find.Family]constraint.Package // with slashes between the segments; none if it cannot be written there
	isGoAlone func() bool
	families  func() []find.Family // of the files at a path
	isOwnGo   bool                 // it names packages of the repository's Go modules, and no others
}

func (v *verifier) thingOf(c *constraint.Constraint, pkg constraint.Package) *thing {
	t := &thing{Package: pkg, graph: v.snap.Imports(), base: baseOf(pkg), patterns: map[find.Family]constraint.Package{}}
	for _, family := range find.Families {
		if pattern, ok := patternIn(family, pkg); ok {
			t.patterns[family] = pattern
		}
	}
	// An allow-list that lost a name to Go would only forbid more.
	t.isGoAlone = sync.OnceValue(func() bool { return c.Verb != constraint.Limit && v.resolvesInGo(c, pkg) })
	t.families = sync.OnceValue(func() []find.Family { return v.familiesOf(v.filesAt(pkg)) })
	t.isOwnGo = pkg.Local || (v.set.Modules().Dir(pkg.Path, c.Record.Log.Root) != "" && !v.isRequired(pkg.Path))
	return t
}

// patternIn returns a name or a path as one family reads it. Outside Go it includes what lies below it.
func patternIn(family find.Family, pkg constraint.Package) (constraint.Package, bool) {
	if family == find.Go {
		return pkg, pkg.MayBeGo()
	}
	pkg.Below = true
	if pkg.Local || family == find.Script {
		return pkg, true
	}
	if family == find.Rust {
		pkg.Path = strings.ReplaceAll(pkg.Path, "-", "_")
	}
	canBeWritten := !strings.ContainsAny(strings.ReplaceAll(pkg.Path, family.Separator(), ""), "/-.:@#~+")
	pkg.Path = withSlashes(family, pkg.Path)
	return pkg, canBeWritten
}

func withSlashes(family find.Family, name string) string {
	return strings.ReplaceAll(name, family.Separator(), "/")
}

// resolvesInGo reports whether a name is that of a package which the Go code of a line's places could import.
func (v *verifier) resolvesInGo(c *constraint.Constraint, pkg constraint.Package) bool {
	if pkg.Local || !pkg.MayBeGo() || !slices.Contains(v.familiesIn(c), find.Go) {
		return false
	}
	plain, _, _ := strings.Cut(pkg.Path, "/*")
	namesFolder := pkg.Below || plain != pkg.Path
	return v.set.Modules().Dir(plain, c.Record.Log.Root) != "" || v.isRequired(plain) || v.isStandard(plain, namesFolder)
}

// familiesIn returns those of the files that a line applies to.
func (v *verifier) familiesIn(c *constraint.Constraint) []find.Family {
	return v.familiesOf(v.samplesOf(c))
}

// subjectsOf yields the files that a line applies to, in any share.
func (v *verifier) subjectsOf(c *constraint.Constraint) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, place := range c.Places() {
			for _, file := range place.Files(v.snap.Files()) {
				if c.Reads(file) && c.AppliesIn(place, v.path(c, file)) && !yield(file) {
					return
				}
			}
		}
	}
}

var onlyGo = []find.Family{find.Go}

func (v *verifier) isAllGo(c *constraint.Constraint) bool {
	return slices.Equal(v.familiesIn(c), onlyGo)
}

func (v *verifier) familyOf(file string) find.Family { return v.snap.Imports().FamilyOf(file) }

func (v *verifier) familiesOf(files []string) []find.Family {
	var families []find.Family
	for _, file := range files {
		if family := v.familyOf(file); family != "" && !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	return families
}

// filesAt returns the files at or below a path of a line.
func (v *verifier) filesAt(pkg constraint.Package) []string {
	base := baseOf(pkg)
	pkg.Below = true
	var files []string
	prefix := base
	if base == "." {
		prefix = ""
	}
	first, _ := slices.BinarySearch(v.snap.Files(), prefix)
	for _, file := range v.snap.Files()[first:] {
		if !strings.HasPrefix(file, prefix) {
			break
		}
		if _, ok := pkg.Match(file); ok || withoutExtension(file) == pkg.Path {
			files = append(files, file)
		}
	}
	return files
}

// baseOf returns the part of a path that has no star.
func baseOf(pkg constraint.Package) string {
	base := pkg.Path
	for strings.Contains(base, "*") {
		base = path.Dir(base)
	}
	return base
}

// isAbout reports whether the thing has a meaning in a family's files.
func (t *thing) isAbout(family find.Family) bool {
	_, canBeWritten := t.patterns[family]
	return canBeWritten && (family == find.Go || !t.isGoAlone())
}

// mayHold reports whether a path has what a family could import. One with no source code may be anyone's.
func (t *thing) mayHold(family find.Family) bool {
	return len(t.families()) == 0 || slices.Contains(t.families(), family)
}

// mayLieBeyond reports whether a chain that goes on from an edge could reach the thing.
// Go's standard library imports nothing but itself. Any other module may even import the repository's own.
func (t *thing) mayLieBeyond(e *imports.Edge) bool {
	switch {
	case !t.isAbout(e.Family):
		return false
	case e.Path != "":
		return true
	case e.Family != find.Go:
		return false
	}
	mayBeStandard := !t.isOwnGo && gofiles.MayBeStandard(t.Path)
	return e.Origin != resolve.Standard || mayBeStandard
}

// match returns the folder or name that the thing matches and that holds an edge's end, or "".
func (t *thing) match(e *imports.Edge) string {
	switch {
	case !t.isAbout(e.Family):
		return ""
	case !t.Local:
		return t.matchName(e)
	case e.Path == "":
		return ""
	case e.Origin == resolve.Absent && e.Family != find.Go && withoutExtension(e.Path) == withoutExtension(t.Path):
		return t.Path // nobody knows which extension it will have
	}
	return t.matchFile(e.Family, e.Path)
}

// matchFile compares a path with a file or folder. The path may leave off the extension, as an import does.
func (t *thing) matchFile(family find.Family, file string) string {
	if !strings.HasPrefix(file, t.base) && t.base != "." && family != find.Rust {
		return ""
	}
	if family != find.Go && withoutExtension(file) == t.Path {
		return t.Path
	}
	return t.matchAny(family, t.graph.Locations(file))
}

func withoutExtension(file string) string {
	if find.FamilyOf(file) == "" {
		return file
	}
	return strings.TrimSuffix(file, path.Ext(file))
}

func (t *thing) matchName(e *imports.Edge) string {
	if matched := t.matchAny(e.Family, e.Names); matched != "" || !e.Wildcard {
		return matched
	}
	// "import java.util.*" imports java.util.Date if the file says Date. In C#, that could as well be a namespace.
	pattern := t.patterns[e.Family].Path
	holder, last := path.Dir(pattern), path.Base(pattern)
	isHolder := func(name string) bool { return withSlashes(e.Family, name) == holder }
	mayBePackage := e.Family == find.CSharp || (e.Family == find.JVM && !strings.ContainsFunc(pattern, unicode.IsUpper))
	if slices.ContainsFunc(e.Names, isHolder) && (last == "*" || (!mayBePackage && e.Brings(last))) {
		return pattern
	}
	return ""
}

// matchAny compares the thing with some paths if it is a path, and otherwise with some names.
func (t *thing) matchAny(family find.Family, candidates []string) string {
	for _, candidate := range candidates {
		if !t.Local {
			candidate = withSlashes(family, candidate)
		}
		if matched, ok := t.patterns[family].Match(candidate); ok {
			return matched
		}
	}
	return ""
}

// home returns the match of the thing that holds a file, or "".
func (t *thing) home(file string) string {
	family := t.graph.FamilyOf(file)
	switch {
	case !t.Local:
		return t.matchAny(family, t.graph.NamesOf(file))
	case family == find.Go:
		return t.matchAny(family, []string{path.Dir(file)})
	}
	return t.matchFile(family, file)
}

// isReachedBy reports whether an edge leads to the thing from outside: a file may import what is in its own home.
func (t *thing) isReachedBy(e *imports.Edge, home func() string) bool {
	matched := t.match(e)
	return matched != "" && (e.Path == "" || matched != home())
}

// matchImport compares a pattern with a Go import path that a file has.
func (v *verifier) matchImport(pattern constraint.Package, importPath, file string) (matched string, ok bool) {
	if !pattern.Local {
		return pattern.Match(importPath)
	}
	dir := v.set.Modules().Dir(importPath, path.Dir(file))
	matched, ok = pattern.Match(dir)
	// A module whose path is below ours may live in another repository.
	return matched, ok && v.holdsGo(dir)
}

// matchFolder compares a pattern with the Go package in a folder.
func (v *verifier) matchFolder(pattern constraint.Package, dir string) (matched string, ok bool) {
	if pattern.Local {
		return pattern.Match(dir)
	}
	return pattern.Match(v.set.Modules().ImportPath(dir))
}
