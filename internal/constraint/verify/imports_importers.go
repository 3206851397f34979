package verify

// This file groups a domain's files by what they import, so that a line visits only those that may break it.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

// importers is the files that import one thing.
type importers struct {
	edge  *imports.Edge // one of their imports of it
	files []string
}

// An importIndex covers the files of a domain and, for a line about chains, all that they lead to.
type importIndex struct {
	groups     []*importers
	bySegment  map[string][]*importers // by the first segment of each of their names
	anything   []string                // the files that could import anything
	importedBy map[string][]string
	libraries  map[library]*importers // Go's, through which a chain goes on
}

// useIndex gives the check its domain's index, if its kind of line has one.
func (k *importCheck) useIndex() {
	kind := k.Constraint.Kind
	hasIndex := kind == constraint.Import || kind == constraint.Imports ||
		(kind == constraint.Dependency && k.Package == nil) // or else a Go driver knows the chains
	if hasIndex && !k.explains {
		k.index = k.domainOf(k.Constraint).imports.Get(k.indexImports)
	}
}

// suspects returns those of a line's files whose imports may matter to it.
func (k *importCheck) suspects(libraries *goLibraries) []string {
	index := k.index
	files := slices.Clone(index.anything)
	for _, group := range k.groupsIn(index) {
		if isAllowList := k.Constraint.Kind == constraint.Imports; k.isListed(group.edge) != isAllowList {
			files = append(files, group.files...)
		}
	}
	if len(index.libraries) > 0 && libraries.mayMatterTo(k) {
		for _, group := range index.libraries {
			if k.follows(group.edge) {
				files = append(files, group.files...)
			}
		}
	}
	seen := map[string]bool{}
	for i := 0; i < len(files); i++ {
		if !seen[files[i]] {
			seen[files[i]] = true
			files = append(files, index.importedBy[files[i]]...)
		}
	}
	own := k.filesOf(k.Constraint)
	return slices.DeleteFunc(sorted(files), func(file string) bool { return !holds(own, file) })
}

// groupsIn returns the groups that the line must look at. A plain name can only be one that starts as it does.
func (k *importCheck) groupsIn(index *importIndex) []*importers {
	if !k.looksForThings() {
		return index.groups
	}
	var groups []*importers
	for _, t := range k.things {
		if t.Local || strings.Contains(firstSegment(t.Path), "*") {
			return index.groups
		}
		groups = append(groups, index.bySegment[firstSegment(t.Path)]...)
	}
	return groups
}

// firstSegment returns the start of a name, up to the first mark that some language reads in its own way.
func firstSegment(name string) string { return name[:strings.IndexAny(name+"/", "/.:-_")] }

func (k *importCheck) indexImports() *importIndex {
	type target struct {
		family, path, names string
		origin              resolve.Origin
	}
	kind := k.Constraint.Kind
	index := &importIndex{bySegment: map[string][]*importers{}, importedBy: map[string][]string{}}
	files := k.filesOf(k.Constraint)
	if kind == constraint.Dependency {
		files = k.reachedFrom(files, index.importedBy)
		index.libraries = k.librariesOf(files)
	}
	if k.graph.Load(k.ctx, files) != nil {
		return index
	}
	byTarget := map[target]*importers{}
	for _, file := range files {
		node := k.graph.Of(file)
		isOpen := func(e *imports.Edge) bool { return e.Wildcard || e.Origin == resolve.Unknown || e.Doubt != "" }
		if node.Fault != "" || node.IsUnbuilt || slices.ContainsFunc(node.Edges, isOpen) {
			index.anything = append(index.anything, file)
			continue
		}
		for _, e := range node.Edges {
			if kind == constraint.Imports && !k.needsListing(file, e) {
				continue
			}
			key := target{family: string(e.Family), path: e.Path, names: strings.Join(e.Names, " "), origin: e.Origin}
			if byTarget[key] == nil {
				byTarget[key] = index.add(e)
			}
			byTarget[key].files = append(byTarget[key].files, file)
		}
	}
	return index
}

// add starts the group of an edge.
func (index *importIndex) add(e *imports.Edge) *importers {
	group := &importers{edge: e}
	index.groups = append(index.groups, group)
	for _, name := range e.Names {
		segment := firstSegment(name)
		index.bySegment[segment] = append(index.bySegment[segment], group)
	}
	return group
}

// reachedFrom returns some files and all that they lead to, and notes which import each.
func (k *importCheck) reachedFrom(files []string, importedBy map[string][]string) []string {
	all := slices.Clone(files)
	for len(files) > 0 && k.graph.Load(k.ctx, files) == nil {
		var next []string
		for _, file := range files {
			for _, e := range k.graph.Of(file).Edges {
				for _, to := range e.Files {
					if importedBy[to] == nil {
						next = append(next, to)
					}
					importedBy[to] = append(importedBy[to], file)
				}
			}
		}
		all, files = append(all, next...), next
	}
	return sorted(all)
}

// librariesOf returns the Go libraries that some files import.
func (k *importCheck) librariesOf(files []string) map[library]*importers {
	found := map[library]*importers{}
	for _, file := range files {
		for _, e := range k.graph.Of(file).Edges {
			if !isGoLibrary(e) {
				continue
			}
			key := library{module: k.set.Modules().Holding(path.Dir(file)), path: e.Written}
			if found[key] == nil {
				found[key] = &importers{edge: e}
			}
			found[key].files = append(found[key].files, file)
		}
	}
	return found
}
