package verify

// This file fits an upstream's line to this repository. It was written for many, so what it names need not be here.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
)

// isUpstreams reports whether a line is an upstream's, be it checked in a repository that follows it or in its own.
func isUpstreams(c *constraint.Constraint) bool {
	return c.Record.Log.Config.IsUpstream && c.Verb != constraint.Lift
}

// toleratesAbsence reports whether a line is checked as it stands, though a thing that it names is not here.
// An upstream's ban is then kept, and what it requires of a place is missing. A declaration is its own place.
func (r *Result) toleratesAbsence() bool {
	return isUpstreams(r.Constraint) && !r.Constraint.IsDeclaration()
}

// fit returns a line without the places that are not here, or nil if none is left. Any other is left whole.
func (v *verifier) fit(c *constraint.Constraint) *constraint.Constraint {
	if !isUpstreams(c) {
		return c
	}
	isAbsent := func(place constraint.Place) bool { return !v.exists(place) }
	isIdle := func(place constraint.Place) bool {
		applies := func(file string) bool { return c.Reads(file) && c.AppliesIn(place, v.path(c, file)) }
		return isAbsent(place) || (c.Kind != constraint.File && !place.HasAny(v.snap.Files(), applies))
	}
	fitted := *c
	fitted.Except = slices.DeleteFunc(slices.Clone(c.Except), isAbsent)
	fitted.In = slices.DeleteFunc(slices.Clone(c.In), isIdle)
	fitted.Layers = nil
	for _, layer := range c.Layers {
		if layer = slices.DeleteFunc(slices.Clone(layer), isIdle); len(layer) > 0 {
			fitted.Layers = append(fitted.Layers, layer)
		}
	}
	hasNoPlace := len(fitted.In) == 0 && (len(c.In) > 0 || isIdle(c.Places()[0]))
	if hasNoPlace || (c.Kind == constraint.Layering && len(fitted.In) < 2) {
		return nil
	}
	return &fitted
}

// excuse takes a problem with an upstream's line, such as a name that no language here could have,
// to mean that it does not apply.
func (r *Result) excuse() {
	if isUpstreams(r.Constraint) && len(r.Problems) > 0 && len(r.Violations) == 0 && r.Futile == "" {
		r.Inapplicable = true
	}
}
