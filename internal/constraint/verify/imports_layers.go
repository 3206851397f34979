package verify

// This file judges "limit imports", "layers" and "forbid cycles".

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/cycle"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

func (k *importCheck) checkLimit() {
	for _, file := range k.files {
		isUnlisted := func(e *imports.Edge) bool { return k.needsListing(file, e) && !k.isListed(e) }
		k.sightChains(file, 0, isUnlisted, nil, "")
	}
	k.violateAll()
}

// needsListing reports whether a file's import is neither of the standard library nor of its own place.
func (k *importCheck) needsListing(file string, e *imports.Edge) bool {
	c := k.Constraint
	holdsBoth := func(place constraint.Place) bool {
		only := Parts{graph: k.graph, places: []constraint.Place{place}}
		from, to := only.OfFile(file), only.OfTarget(e)
		return from.Path != "" && to.Path != "" && (!c.Each || from == to)
	}
	return (e.Origin == resolve.External || e.Path != "") && !slices.ContainsFunc(c.Places(), holdsBoth)
}

// Parts divides the repository by some places.
type Parts struct {
	graph  *imports.Graph
	places []constraint.Place
}

// NewParts returns the division by some places.
func NewParts(graph *imports.Graph, places []constraint.Place) Parts {
	return Parts{graph: graph, places: places}
}

// A Part is one match of one place. The zero value stands for all that is in none.
type Part struct {
	Path  string
	place int
}

func (p Part) String() string { return p.Path }

// OfFile returns the innermost part that holds a file. The files of a Go package stay together.
func (p Parts) OfFile(file string) Part {
	var innermost Part
	for _, location := range p.graph.Locations(file) {
		for i, place := range p.places {
			matched, ok := place.Match(location)
			if matched == file && find.FamilyOf(file) == find.Go {
				matched = path.Dir(file)
			}
			if ok && (innermost.Path == "" || innermost.Path == "." || len(matched) > len(innermost.Path)) {
				innermost = Part{Path: matched, place: i}
			}
		}
		if innermost.Path != "" {
			break
		}
	}
	return innermost
}

// OfTarget returns the innermost part that holds the end of an edge.
func (p Parts) OfTarget(e *imports.Edge) Part {
	switch {
	case len(e.Files) > 0:
		return p.OfFile(e.Files[0])
	case e.Path != "":
		return p.OfFile(e.Path)
	}
	return Part{}
}

// divide returns the line's files by part, and the chains from them that pass through no part.
func (k *importCheck) divide() (partOf func(*imports.Edge) Part, files map[Part][]string, between *web) {
	parts := NewParts(k.graph, k.Constraint.In)
	known := map[*imports.Edge]Part{}
	partOf = func(e *imports.Edge) Part {
		if _, isKnown := known[e]; !isKnown {
			known[e] = parts.OfTarget(e)
		}
		return known[e]
	}
	files = map[Part][]string{}
	for _, file := range k.files {
		part := parts.OfFile(file)
		files[part] = append(files[part], file)
	}
	isBetween := func(e *imports.Edge) bool { return e.Path != "" && partOf(e).Path == "" }
	return partOf, files, k.explore(k.files, isBetween, nil)
}

func (k *importCheck) checkLayers() {
	c := k.Constraint
	var ranks []int // of each place
	for rank, layer := range c.Layers {
		ranks = append(ranks, slices.Repeat([]int{rank}, len(layer))...)
	}
	partOf, files, between := k.divide()
	for upper, place := range c.In {
		isGoal := func(e *imports.Edge) bool { return partOf(e).Path != "" && partOf(e).place == upper }
		routes := between.toward(isGoal)
		for part, list := range files {
			if part.place == upper || ranks[part.place] < ranks[upper] {
				continue
			}
			relation := "above"
			if ranks[part.place] == ranks[upper] {
				relation = "beside"
			}
			why := fmt.Sprintf(", and %s is %s %s", place, relation, c.In[part.place])
			for _, file := range list {
				k.sightChains(file, upper, isGoal, routes, why)
			}
		}
	}
	k.violateAll()
}

// downstream returns those of a line's files whose parts the share's own lead to. A cycle through the share
// lies among them, so the pass for one Go package need not read the rest.
func (k *importCheck) downstream(files []string) []string {
	parts := NewParts(k.graph, k.Constraint.In)
	unreached := map[Part][]string{}
	for _, file := range files {
		part := parts.OfFile(file)
		unreached[part] = append(unreached[part], file)
	}
	pending := slices.Clone(k.Files)
	reach := func(part Part) {
		pending = append(pending, unreached[part]...)
		delete(unreached, part)
	}
	isReached := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if file := pending[0]; !isReached[file] {
			isReached[file] = true
			reach(parts.OfFile(file))
			for _, e := range k.graph.Of(file).Edges {
				pending = append(pending, e.Files...)
				reach(parts.OfTarget(e))
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isReached[file] })
}

// A firstImport is where a chain from one part to another starts.
type firstImport struct {
	file string
	edge *imports.Edge
}

// firstImports returns where some files first lead to each part. An import of the part itself beats a chain.
func (k *importCheck) firstImports(files []string, partOf func(*imports.Edge) Part, between *web) map[Part]firstImport {
	found := map[Part]firstImport{}
	passed := map[*stop]bool{}
	for _, file := range files {
		for _, first := range k.edgesOf(file, k.Constraint.WithTests) {
			for _, e := range between.exits(first, passed) {
				to := partOf(e)
				earlier, isTaken := found[to]
				isMoreDirect := isTaken && e == first && partOf(earlier.edge) != to
				if to.Path != "" && (!isTaken || isMoreDirect) {
					found[to] = firstImport{file: file, edge: first}
				}
			}
		}
	}
	return found
}

// checkCycles reports, for each step of a cycle, the first import that takes it.
func (k *importCheck) checkCycles() {
	partOf, files, between := k.divide()
	steps := map[Part]map[Part]firstImport{}
	for from, list := range files {
		steps[from] = k.firstImports(list, partOf, between)
		delete(steps[from], from)
	}

	byPath := func(a, b Part) int { return strings.Compare(a.Path, b.Path) }
	next := map[Part][]Part{}
	for from := range steps {
		next[from] = slices.SortedFunc(maps.Keys(steps[from]), byPath)
	}
	nodes := slices.SortedFunc(maps.Keys(steps), byPath)
	toPart := map[Part]*routes{}
	for i, step := range cycle.Steps(nodes, func(p Part) []Part { return next[p] }) {
		first := steps[step.From][step.To]
		chain := []*imports.Edge{first.edge}
		if isGoal := func(e *imports.Edge) bool { return partOf(e) == step.To }; !isGoal(first.edge) {
			if toPart[step.To] == nil {
				toPart[step.To] = between.toward(isGoal)
			}
			chain = toPart[step.To].from(first.file, first.edge)
		}
		k.sight(i, chain, ", which makes the cycle "+step.Loop)
	}
	k.violateAll()
}

// exits returns an edge, and those of all the stops that it leads to and that have not been passed yet.
func (w *web) exits(first *imports.Edge, passed map[*stop]bool) []*imports.Edge {
	edges := []*imports.Edge{first}
	for i := 0; i < len(edges); i++ {
		if s := w.leads[edges[i]]; s != nil && !passed[s] {
			passed[s] = true
			edges = append(edges, s.edges...)
		}
	}
	return edges
}
