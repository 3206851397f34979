package verify

import (
	"context"
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// Bearing says which files the lines of one snapshot bear on. It is safe for concurrent use.
type Bearing struct {
	v      *verifier
	checks parallel.Memo[*constraint.Constraint, *importCheck]
	passed parallel.Memo[*constraint.Constraint, map[string]bool]
}

// NewBearing reads nothing until it is asked.
func NewBearing(ctx context.Context, snap *snapshot.Snapshot) *Bearing {
	return &Bearing{v: newVerifier(ctx, snap, Options{NoTypes: true})}
}

// Bears reports whether a line has anything to say about one of some sorted files, which need not exist.
// One about chains of imports also bears on the files that its places lead to.
func (b *Bearing) Bears(c *constraint.Constraint, files ...string) bool {
	if !c.IsAboutImports() {
		return b.v.set.AppliesToAny(c, files...)
	}
	k := b.checks.Get(c, func() *importCheck { return b.v.newImportCheck(&Result{Constraint: c}) })
	isAbout := func(file string) bool { return k.isAbout(k.graph.FamilyOf(file)) }
	applies := func(file string) bool { return isAbout(file) && k.set.AppliesToAny(c, file) }
	if slices.ContainsFunc(c.Places(), func(place constraint.Place) bool { return place.HasAny(files, applies) }) {
		return true
	}
	isPassed := func(file string) bool { return isAbout(file) && b.passed.Get(c, k.passedThrough)[unitOf(file)] }
	return bansChains(c) && slices.ContainsFunc(files, isPassed)
}

// passedThrough returns the units whose imports could complete a chain that the line forbids.
func (k *importCheck) passedThrough() map[string]bool {
	c := k.Constraint
	k.loadFiles(k.filesOf(c))
	var w *web
	if c.Kind == constraint.Dependency {
		w = k.explore(k.files, k.follows, nil)
	} else {
		_, _, w = k.divide()
	}
	passed := map[string]bool{}
	for _, s := range w.stops {
		for _, file := range s.files {
			passed[unitOf(file)] = !k.isBannedItself(file)
		}
	}
	return passed
}

// isBannedItself reports whether a file is in all that the line forbids, so that its own imports change nothing.
func (k *importCheck) isBannedItself(file string) bool {
	return len(k.things) > 0 && !slices.ContainsFunc(k.things, func(t *thing) bool { return t.home(file) == "" })
}

// unitOf returns what is imported along with a file. In Go, even a new file joins its folder's package.
func unitOf(file string) string {
	if gofiles.IsSource(file) {
		return path.Dir(file)
	}
	return file
}
