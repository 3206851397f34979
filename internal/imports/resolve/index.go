package resolve

// In Java, Kotlin and C#, an import names what some file declares, whatever its path. This file finds which.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
)

// An index is the packages, or namespaces, that one family's files declare.
type index struct {
	*Resolver
	packages map[string]*declared
	folders  parallel.Memo[nearestKey, []Target]
	imported map[string]bool // the first segment, and the first two, of each name that a statement imports
}

// declared is the files of one package.
type declared struct {
	files  []string
	byName map[string][]string
}

func newIndex(r *Resolver, family find.Family) *index {
	x := &index{Resolver: r, packages: map[string]*declared{}, imported: map[string]bool{}}
	files := r.scanAll(family)
	for _, file := range files {
		found := r.scan(file)
		for _, name := range found.Packages {
			pkg := x.add(name)
			pkg.files = append(pkg.files, file)
		}
		for _, d := range found.Declares {
			pkg := x.add(d.Package)
			pkg.byName[d.Name] = append(pkg.byName[d.Name], file)
		}
		for _, imp := range found.Imports {
			if !imp.Inline {
				x.imported[firstSegments(imp.Name, 1)] = true
				x.imported[firstSegments(imp.Name, 2)] = true
			}
		}
	}
	return x
}

func (x *index) add(name string) *declared {
	if x.packages[name] == nil {
		x.packages[name] = &declared{byName: map[string][]string{}}
	}
	return x.packages[name]
}

func firstSegments(name string, n int) string {
	for end := range len(name) {
		if name[end] == '.' {
			if n--; n == 0 {
				return name[:end]
			}
		}
	}
	return name
}

// declaration resolves a qualified name, whose first skip bytes cannot be all of its package.
func (x *index) declaration(file, name string, skip int) []Target {
	for end := strings.LastIndexByte(name, '.'); end > skip; end = strings.LastIndexByte(name[:end], '.') {
		if pkg := x.packages[name[:end]]; pkg != nil {
			simple, _, _ := strings.Cut(name[end+1:], ".")
			if targets := declaredIn(visibleFrom(file, pkg.byName[simple]), name); targets != nil {
				return targets
			}
		}
	}
	return nil
}

func declaredIn(files []string, name string) []Target {
	var targets []Target
	for _, file := range files {
		targets = append(targets, localFile(file, name))
	}
	return targets
}

// visibleFrom picks among files that declare one name: the nearest, and for code that is no test, no test.
func visibleFrom(file string, others []string) []string {
	return nearest(file, usableFrom(file, others))
}

func usableFrom(file string, others []string) []string {
	const testing = tree.Test | tree.Fixture
	if tree.RoleOf(file).Has(testing) {
		return others
	}
	return slices.DeleteFunc(slices.Clone(others), func(other string) bool { return tree.RoleOf(other).Has(testing) })
}

// mentioned resolves an import of a whole package to the files that declare a name that the importing file has.
func (x *index) mentioned(file, name string) []Target {
	pkg := x.packages[name]
	if pkg == nil {
		return nil
	}
	found := x.scan(file)
	var words []string
	for word := range found.Words {
		if pkg.byName[word] != nil && !x.isHidden(found, word) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	var targets []Target
	for _, word := range words {
		targets = append(targets, declaredIn(visibleFrom(file, pkg.byName[word]), name+"."+word)...)
	}
	return targets
}

// isHidden reports whether a file's own package, or an import by name, has a word before any wildcard does.
func (x *index) isHidden(found *find.File, word string) bool {
	inPackage := func(name string) bool { return x.packages[name] != nil && x.packages[name].byName[word] != nil }
	binds := func(imp find.Import) bool { return len(imp.Binds) > 0 && imp.Binds[0].Local == word }
	return slices.ContainsFunc(found.Packages, inPackage) || slices.ContainsFunc(found.Imports, binds)
}

// whole resolves an import of a package. If the file uses none of its names, it leads to the package's nearest folder.
func (x *index) whole(file, name string) []Target {
	if targets := x.mentioned(file, name); targets != nil || x.packages[name] == nil {
		return targets
	}
	key := nearestKey{from: path.Dir(file), role: tree.RoleOf(file), name: name}
	return x.folders.Get(key, func() []Target { return x.nearestFolder(file, name) })
}

// A nearestKey is all that decides which of a package's folders a file sees.
type nearestKey struct {
	from, name string
	role       tree.Role
}

func (x *index) nearestFolder(file, name string) []Target {
	byFolder := map[string][]string{}
	for _, other := range visibleFrom(file, x.packages[name].files) {
		byFolder[path.Dir(other)] = append(byFolder[path.Dir(other)], other)
	}
	if len(byFolder) == 0 {
		return nil
	}
	dir := slices.Min(slices.Collect(maps.Keys(byFolder)))
	if len(byFolder[dir]) == 1 {
		return declaredIn(byFolder[dir], name)
	}
	return []Target{{Origin: Local, Names: []string{name}, Path: dir, Files: byFolder[dir]}}
}

func (x *index) namesOf(file string) []string {
	found := x.scan(file)
	names := slices.Clone(found.Packages)
	for _, d := range found.Declares {
		names = append(names, d.Package+"."+d.Name)
	}
	return names
}

// isBelowAny reports whether a dotted name is one of a set, or below one.
func isBelowAny(name string, set map[string]bool) bool {
	return set[firstSegments(name, 1)] || set[firstSegments(name, 2)] || set[firstSegments(name, 3)]
}
