package verify

// This file judges the lines about imports, in every language. It has "import" and
// "dependency", and the files named imports_* have the rest and what they share.

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

var importKinds = kinds{
	constraint.Import, constraint.Dependency, constraint.Imports, constraint.Layering, constraint.Cycles,
}

// An importCheck judges one line by the import graph.
type importCheck struct {
	*verifier
	*Result
	graph  *imports.Graph
	things []*thing
	files  []string     // those that the line applies to
	index  *importIndex // if set, files has only those that may matter

	sightings []sighting
	sighted   map[sightingKey]bool
	unread    []Unread
}

// One statement that imports several names from a forbidden module is one offence.
type sightingKey struct {
	imports.Statement
	thing int
}

func (v *verifier) checkImports(results []*Result) {
	checks := make([]*importCheck, len(results))
	lines := map[*domain]int{}
	for _, r := range results {
		lines[v.domainOf(r.Constraint)]++
	}
	for i, r := range results {
		checks[i] = v.newImportCheck(r)
		if lines[v.domainOf(r.Constraint)] > 1 { // an index of their files then pays
			checks[i].useIndex()
		}
		if checks[i].index == nil {
			checks[i].loadFiles(v.filesOf(r.Constraint))
		}
	}
	libraries := v.newGoLibraries(checks)
	for _, k := range checks {
		if v.ctx.Err() != nil {
			return
		}
		if k.index != nil {
			k.loadFiles(k.suspects(libraries))
		}
		switch k.Constraint.Kind {
		case constraint.Import:
			k.checkThings(nil, "imports")
		case constraint.Dependency:
			k.checkThings(k.explore(k.files, k.follows, libraries), "depends on")
		case constraint.Imports:
			k.checkLimit()
		case constraint.Layering:
			k.checkLayers()
		case constraint.Cycles:
			k.checkCycles()
		}
		k.Unread = append(k.Unread, k.unread...)
	}
}

func (v *verifier) newImportCheck(r *Result) *importCheck {
	c := r.Constraint
	k := &importCheck{verifier: v, Result: r, graph: v.snap.Imports(), sighted: map[sightingKey]bool{}}
	for _, pkg := range c.Packages {
		k.things = append(k.things, v.thingOf(c, pkg))
	}
	return k
}

// loadFiles reads those of some files that the line is about.
func (k *importCheck) loadFiles(files []string) {
	if k.Constraint.Kind == constraint.Cycles && k.Package != nil {
		files = k.downstream(files)
	}
	for _, file := range files {
		if k.isAbout(k.graph.FamilyOf(file)) {
			k.files = append(k.files, file)
		} else {
			k.leaveOut(file, "in a language that the line is not about")
		}
	}
	if k.graph.Load(k.ctx, k.files) != nil {
		k.files = nil
	}
}

func (k *importCheck) looksForThings() bool {
	return k.Constraint.Kind == constraint.Import || k.Constraint.Kind == constraint.Dependency
}

// isAbout reports whether the line has a meaning in a family's files.
func (k *importCheck) isAbout(family find.Family) bool {
	if !k.looksForThings() {
		return family != ""
	}
	return slices.ContainsFunc(k.things, func(t *thing) bool { return t.isAbout(family) })
}

// edgesOf returns those of a file's imports that count for the line, and notes what could not be read.
func (k *importCheck) edgesOf(file string, withTests bool) []*imports.Edge {
	node := k.graph.Of(file)
	if node.Fault != "" && k.mayMatter(k.graph.FamilyOf(file), true) {
		message := fmt.Sprintf("%s was not checked against the constraints: %s", file, node.Fault)
		k.unread = append(k.unread, Unread{Pos: node.FaultPos, Message: message})
	}
	isLeftOut := func(e *imports.Edge) bool {
		isExcepted := e.IsShared() && anyCovers(k.Constraint.Except, e.Statement.File)
		return (e.InTest && !withTests) || (e.TypesOnly && k.Constraint.WithoutTypes) || isExcepted
	}
	edges := node.Edges
	if slices.ContainsFunc(edges, isLeftOut) {
		edges = slices.DeleteFunc(slices.Clone(edges), isLeftOut)
	}
	for _, e := range edges {
		mayLeadOn := k.Constraint.Kind == constraint.Dependency
		if e.Origin == resolve.Unknown && !k.isListed(e) && k.mayMatter(e.Family, mayLeadOn) {
			k.cannotFollow(e)
		}
	}
	return edges
}

func anyCovers(places []constraint.Place, file string) bool {
	return slices.ContainsFunc(places, func(place constraint.Place) bool { return place.Covers(file) })
}

// mayMatter reports whether an unseen import could change the line's verdict. It may lead to a file
// of the repository and, if so stated, to any name.
func (k *importCheck) mayMatter(family find.Family, toAnyName bool) bool {
	return !k.looksForThings() || slices.ContainsFunc(k.things, func(t *thing) bool {
		if t.Local {
			return t.mayHold(family)
		}
		return toAnyName && t.isAbout(family)
	})
}

// isListed reports whether the line names what an edge leads to.
func (k *importCheck) isListed(e *imports.Edge) bool {
	return slices.ContainsFunc(k.things, func(t *thing) bool { return t.match(e) != "" })
}

func (k *importCheck) cannotFollow(e *imports.Edge) {
	message := fmt.Sprintf("the constraints cannot follow the import of %s, since %s", e.Written, e.Doubt)
	k.unread = append(k.unread, Unread{Pos: e.Pos(), Message: message})
}

// follows reports whether a chain that goes on from an edge could reach one of the line's things.
func (k *importCheck) follows(e *imports.Edge) bool {
	return k.factFor(e) == nil && slices.ContainsFunc(k.things, func(t *thing) bool { return t.mayLieBeyond(e) })
}

// checkThings looks for each thing among the files' own imports and, given a web, at the end of every chain.
func (k *importCheck) checkThings(w *web, verb string) {
	c := k.Constraint
	for i, t := range k.things {
		routes := map[string]*routes{} // by home
		for _, file := range k.files {
			if !t.isAbout(k.graph.FamilyOf(file)) {
				continue
			}
			home := sync.OnceValue(func() string { return k.homeOf(t, file) })
			isGoal := func(e *imports.Edge) bool { return t.isReachedBy(e, home) }
			if w == nil {
				k.sightChains(file, i, isGoal, nil, "")
			} else {
				if routes[home()] == nil {
					routes[home()] = w.toward(isGoal)
				}
				k.sightChains(file, i, isGoal, routes[home()], "")
				k.sightByFacts(file, i, isGoal)
			}
			k.noteNearMisses(file, isGoal)
		}
	}
	k.judge(k.Result, k.sightings, describe(verb, c.Packages))
	if c.Verb == constraint.Require && (len(k.unread) > 0 || k.Skipped) {
		if len(k.Violations) == 0 {
			k.unread, k.Skipped = nil, false // it was found all the same
		}
		k.Violations = nil
	}
}

// homeOf returns the match of a banned thing that holds a file, or "".
func (k *importCheck) homeOf(t *thing, file string) string {
	if k.Constraint.Verb == constraint.Require {
		return ""
	}
	return t.home(file)
}

// sightChains notes each import of a file that is a goal or, given routes, that leads to one.
func (k *importCheck) sightChains(file string, thing int, isGoal func(*imports.Edge) bool, routes *routes, why string) {
	edges := k.edgesOf(file, k.Constraint.WithTests)
	sightAll := func(isIndirect bool) {
		for _, e := range edges {
			if e.Indirect == isIndirect && isGoal(e) {
				k.sight(thing, []*imports.Edge{e}, why)
			}
		}
		for _, e := range edges {
			if e.Indirect == isIndirect && routes != nil && !isGoal(e) {
				k.sight(thing, routes.from(file, e), why)
			}
		}
	}
	before := len(k.sightings)
	sightAll(false)
	if len(k.sightings) == before { // or else the import that gave it the name has been reported
		sightAll(true)
	}
}

// sight notes a chain of imports, unless it is empty. The reason why it offends may be "".
func (k *importCheck) sight(thing int, chain []*imports.Edge, why string) {
	if len(chain) == 0 {
		return
	}
	first, passage := chain[0], k.passage(chain)
	if k.through != nil && passage == nil {
		return
	}
	if k.Constraint.Bans() {
		k.Offending = append(k.Offending, first)
	}
	key := sightingKey{Statement: first.Statement, thing: thing}
	if !k.sighted[key] {
		k.sighted[key] = true
		s := sighting{thing: thing, pos: first.Pos(), end: first.End(), what: tell(chain) + why}
		if passage != nil {
			s.passage = passage.Pos()
		}
		k.sightings = append(k.sightings, s)
	}
}

// tell says what a chain of imports does.
func tell(chain []*imports.Edge) string {
	first, last := chain[0], chain[len(chain)-1]
	switch {
	case len(chain) > 1:
		labels := make([]string, len(chain))
		for i, e := range chain {
			labels[i] = e.Label()
		}
		return "this depends on " + last.Label() + " (" + strings.Join(labels, " → ") + ")"
	case first.IsShared():
		return "this imports " + first.Written + " into every file of its project"
	case first.Label() != first.Written:
		return "this imports " + first.Written + " (" + first.Label() + ")"
	}
	return "this imports " + first.Written
}

// noteNearMisses notes the imports that would count, but for what the line leaves out.
func (k *importCheck) noteNearMisses(file string, isGoal func(*imports.Edge) bool) {
	if !k.explains {
		return
	}
	for _, e := range k.graph.Of(file).Edges {
		switch {
		case e.InTest && !k.Constraint.WithTests && !e.Indirect && isGoal(e):
			k.nearMiss(e.Pos(), "this imports "+e.Written+" in a test")
		case e.TypesOnly && k.Constraint.WithoutTypes && isGoal(e):
			k.nearMiss(e.Pos(), "this imports "+e.Written+" only for types")
		}
	}
}

// violateAll reports every sighting.
func (k *importCheck) violateAll() {
	for _, s := range k.sightings {
		k.violateAt(s)
	}
}
