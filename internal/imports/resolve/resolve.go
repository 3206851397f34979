// Package resolve works out what an import leads to, as the language's own tools
// would. It needs none of them, and nothing installed: it reads only the repository's files.
package resolve

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/records"
)

// A Target is what an import leads to.
type Target struct {
	Origin Origin
	Names  []string // all that it goes by: "fs" and "node:fs", or "shop.db" for Python's "..db"
	Path   string   // the file or folder, from the root, of one that is Local or Absent
	Files  []string // those whose imports a chain goes on with

	Doubt    string // why it is Unknown, or why a chain cannot go on from it
	Indirect bool   // the code names it by way of another import, as Rust's fs::read does after "use std::fs"
}

// An Origin is where a target comes from.
type Origin int

// The origins.
const (
	External Origin = iota // a library
	Standard               // the language's own library
	Local                  // the repository
	Absent                 // the repository, which does not have it: generated code, as a rule
	Unknown                // it is written as if local, and leads nowhere
	Guessed                // a chain in the code that is a library's name, or else a variable's
)

// A nameIn is a name as the files of one folder mean it. They all find the same.
type nameIn struct{ dir, name string }

// A language resolves the imports of one family. It is safe for concurrent use.
type language interface {
	// resolve returns no target for a chain in the code that is no import after all.
	resolve(file string, imp find.Import) []Target
	// namesOf returns what imports call a file.
	namesOf(file string) []string
}

// A Resolver resolves the imports of one repository. It is safe for concurrent use.
type Resolver struct {
	indexed sync.Map // the families of which every file has been scanned

	source    records.Source
	scan      func(file string) *find.File
	languages map[find.Family]func() language

	declared *manifest.Repo
	listed   func() map[string]bool
	configs  parallel.Memo[string, config]
}

// New returns a resolver that reads nothing until it is asked. Scan never returns nil.
func New(source records.Source, scan func(file string) *find.File, modules func() gofiles.Modules) *Resolver {
	r := &Resolver{source: source, scan: scan, declared: manifest.Open(source.Files, source.Read)}
	r.listed = sync.OnceValue(func() map[string]bool {
		listed := make(map[string]bool, len(source.Files))
		for _, file := range source.Files {
			listed[file] = true
		}
		return listed
	})
	r.languages = map[find.Family]func() language{
		find.Go:     sync.OnceValue(func() language { return &golang{Resolver: r, modules: modules()} }),
		find.Python: sync.OnceValue(func() language { return newPython(r) }),
		find.Script: sync.OnceValue(func() language { return newScript(r) }),
		find.JVM:    sync.OnceValue(func() language { return &jvm{index: newIndex(r, find.JVM)} }),
		find.CSharp: sync.OnceValue(func() language { return newCSharp(r) }),
		find.Rust:   sync.OnceValue(func() language { return newRust(r) }),
	}
	return r
}

// FamilyOf returns the family of a file, or "" if its imports are not read.
func (r *Resolver) FamilyOf(file string) find.Family { return find.FamilyIn(&r.source, file) }

// Resolve returns what one of a file's imports leads to. A wildcard may lead to several files.
func (r *Resolver) Resolve(file string, imp find.Import) []Target {
	return r.languages[r.FamilyOf(file)]().resolve(file, imp)
}

// NamesOf returns what imports call a source file, or the package that it is in.
func (r *Resolver) NamesOf(file string) []string {
	return r.languages[r.FamilyOf(file)]().namesOf(file)
}

// IsLibrary reports whether a word is the name of a module of a file's language, or of a declared dependency.
func (r *Resolver) IsLibrary(file, word string) bool {
	isStandard := func(t Target) bool { return t.Origin == Standard }
	return slices.ContainsFunc(r.Resolve(file, find.Import{Name: word}), isStandard) || r.declared.Declares(word)
}

// NeededFor returns the files that must be scanned before some can be resolved.
// In these languages, only a file's text says what it is called.
func (r *Resolver) NeededFor(files []string) []string {
	var needed []string
	for _, family := range []find.Family{find.JVM, find.CSharp, find.Rust} {
		if slices.ContainsFunc(files, ofFamily(family)) && !r.isIndexed(family) {
			needed = append(needed, r.sourceFiles(family)...)
		}
	}
	return needed
}

func (r *Resolver) isIndexed(family find.Family) bool {
	_, isIndexed := r.indexed.Load(family)
	return isIndexed
}

// scanAll scans the files of a family, and returns them.
func (r *Resolver) scanAll(family find.Family) []string {
	files := r.sourceFiles(family)
	parallel.Each(len(files), func(_, i int) { r.scan(files[i]) })
	r.indexed.Store(family, true)
	return files
}

func (r *Resolver) has(file string) bool { return r.listed()[file] }

// first returns the first of some files that exists, or "".
func (r *Resolver) first(files ...string) string {
	if i := slices.IndexFunc(files, r.has); i >= 0 {
		return files[i]
	}
	return ""
}

// ownFiles returns the files that have some quality and are not vendored.
func (r *Resolver) ownFiles(wanted func(file string) bool) []string {
	var files []string
	for _, file := range r.source.Files {
		if wanted(file) && !tree.FolderRole(path.Dir(file)).Has(tree.Vendored) {
			files = append(files, file)
		}
	}
	return files
}

// sourceFiles returns a family's files. An import may lead to one that is vendored.
func (r *Resolver) sourceFiles(family find.Family) []string {
	isOther := func(file string) bool { return r.FamilyOf(file) != family }
	return slices.DeleteFunc(slices.Clone(r.source.Files), isOther)
}

func named(names ...string) func(file string) bool {
	return func(file string) bool { return slices.Contains(names, path.Base(file)) }
}

func ofFamily(family find.Family) func(file string) bool {
	return func(file string) bool { return find.FamilyOf(file) == family }
}

// isFixtureTo reports whether a folder is test data, as seen from a file outside it.
func isFixtureTo(file, dir string) bool {
	return tree.FolderRole(tree.Relative(path.Dir(file), dir)).Has(tree.Fixture)
}

func localFile(file string, names ...string) Target {
	return Target{Origin: Local, Names: names, Path: file, Files: []string{file}}
}

func absent(written string, names ...string) Target {
	return Target{Origin: Absent, Names: names, Path: written}
}

func outside(origin Origin, names ...string) Target { return Target{Origin: origin, Names: names} }

func unknown(name, why string) Target {
	return Target{Origin: Unknown, Names: []string{name}, Doubt: why}
}

// shared returns how many folders two paths have in common.
func shared(a, b string) int {
	end := 0
	for end < len(a) && end < len(b) && a[end] == b[end] {
		end++
	}
	return strings.Count(a[:end], "/")
}

// nearest returns those of some paths that have the most folders in common with a file.
func nearest(file string, paths []string) []string {
	most := 0
	for _, other := range paths {
		most = max(most, shared(file, other))
	}
	return slices.DeleteFunc(slices.Clone(paths), func(other string) bool { return shared(file, other) < most })
}

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}
