package verify

// This file follows chains of imports. A line explores the graph once, and then
// searches backwards from what it forbids, so its cost does not depend on how many files start a chain.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
)

// A web is the part of the graph that some files lead to.
type web struct {
	stops []*stop
	byKey map[stopKey]*stop
	leads map[*imports.Edge]*stop // for each edge that a chain goes on from
}

// A stop is a file or a package that a chain passes through.
type stop struct {
	files     []string
	edges     []*imports.Edge
	importers []*stop
}

type stopKey struct{ name, firstFile, module string }

// explore follows the imports of some files, for as long as they pass a test. Libraries may be nil.
func (k *importCheck) explore(files []string, passes func(*imports.Edge) bool, libraries *goLibraries) *web {
	w := &web{byKey: map[stopKey]*stop{}, leads: map[*imports.Edge]*stop{}}
	var pending []*imports.Edge
	for _, file := range files {
		pending = append(pending, k.edgesOf(file, k.Constraint.WithTests)...)
	}
	for len(pending) > 0 {
		pending = slices.DeleteFunc(pending, func(e *imports.Edge) bool { return !passes(e) })
		var unread []string
		for _, e := range pending {
			if w.byKey[keyOf(e, libraries)] == nil {
				unread = append(unread, e.Files...)
			}
		}
		if k.graph.Load(k.ctx, unread) != nil {
			break
		}

		var next []*imports.Edge
		for _, e := range pending {
			key := keyOf(e, libraries)
			if w.byKey[key] == nil {
				s := k.stopAt(e, libraries)
				w.byKey[key] = s
				w.stops = append(w.stops, s)
				next = append(next, s.edges...)
			}
			if e.Doubt != "" && e.Path != "" && !k.isListed(e) && k.mayMatter(e.Family, true) {
				k.cannotFollow(e)
			}
			w.leads[e] = w.byKey[key]
		}
		pending = next
	}
	for _, s := range w.stops {
		for _, e := range s.edges {
			if to := w.leads[e]; to != nil {
				to.importers = append(to.importers, s)
			}
		}
	}
	return w
}

func keyOf(e *imports.Edge, libraries *goLibraries) stopKey {
	switch {
	case len(e.Files) > 0:
		return stopKey{name: e.Path, firstFile: e.Files[0]}
	case libraries != nil && isGoLibrary(e):
		return stopKey{name: e.Written, module: libraries.moduleOf(e)}
	}
	return stopKey{}
}

func isGoLibrary(e *imports.Edge) bool { return e.Family == find.Go && e.Path == "" }

func (k *importCheck) stopAt(e *imports.Edge, libraries *goLibraries) *stop {
	if libraries != nil && isGoLibrary(e) {
		return &stop{edges: libraries.importsOf(k.Result, e)}
	}
	s := &stop{files: e.Files}
	for _, file := range e.Files {
		if k.graph.Of(file).IsUnbuilt {
			k.Notes = append(k.Notes, "dependency constraints follow no chain through a file that build tags exclude")
			continue
		}
		s.edges = append(s.edges, k.edgesOf(file, false)...) // nobody imports a file's tests
	}
	return s
}

// routes holds the shortest way from each stop to an edge that is wanted.
type routes struct {
	*web
	next map[*stop]*imports.Edge
	last map[*stop]bool // its next edge is the one wanted
}

// toward searches backwards from the edges that are wanted. Of two ways of one length, the first by name wins.
func (w *web) toward(isGoal func(*imports.Edge) bool) *routes {
	r := &routes{web: w, next: map[*stop]*imports.Edge{}, last: map[*stop]bool{}}
	var ring []*stop // those at one distance
	for _, s := range w.stops {
		if e := firstByLabel(s.edges, isGoal); e != nil {
			r.next[s], r.last[s] = e, true
			ring = append(ring, s)
		}
	}
	for len(ring) > 0 {
		inRing := map[*stop]bool{}
		for _, s := range ring {
			inRing[s] = true
		}
		var outer []*stop
		for _, s := range ring {
			for _, importer := range s.importers {
				if r.next[importer] == nil {
					r.next[importer] = firstByLabel(importer.edges, func(e *imports.Edge) bool { return inRing[w.leads[e]] })
					outer = append(outer, importer)
				}
			}
		}
		ring = outer
	}
	return r
}

func firstByLabel(edges []*imports.Edge, wanted func(*imports.Edge) bool) *imports.Edge {
	var first *imports.Edge
	for _, e := range edges {
		if (first == nil || e.Label() < first.Label()) && wanted(e) {
			first = e
		}
	}
	return first
}

// from returns the shortest chain that starts with one of a file's imports, or nil.
// One that only comes back to the file says nothing new.
func (r *routes) from(file string, first *imports.Edge) []*imports.Edge {
	if r.next[r.leads[first]] == nil {
		return nil
	}
	chain := []*imports.Edge{first}
	for s := r.leads[first]; ; s = r.leads[r.next[s]] {
		if len(s.files) == 1 && s.files[0] == file {
			return nil
		}
		chain = append(chain, r.next[s])
		if r.last[s] {
			return chain
		}
	}
}
