package verify

// This file divides the places of a "require" line into those that must each keep it.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A demand is where something required must be at least once: a place or, with "each", one of its matches.
type demand struct {
	key    string // the match, or "" for the whole place
	within string // "in cmd ", or nothing for a line that names no place
	isFile bool
}

// demandsOf divides a place as the line says.
func (v *verifier) demandsOf(r *Result, place constraint.Place) []demand {
	c := r.Constraint
	switch {
	case len(c.In) == 0:
		return []demand{{}}
	case !c.Each:
		return []demand{{within: "in " + place.Text + " "}}
	}
	var demands []demand
	for _, file := range place.Files(v.candidates(c)) {
		match, _ := place.Match(file)
		isFile := match == file
		isListed := len(demands) > 0 && demands[len(demands)-1].key == match
		isOfOtherSort := isFile && (c.Kind == constraint.File || !c.Reads(file) || strings.HasSuffix(place.Text, "/"))
		if isListed || isOfOtherSort || c.Exempts(v.path(c, file)) != "" || !v.isPresent(file) {
			continue
		}
		if !isFile || !v.isLeftOut(c, file) {
			demands = append(demands, demand{key: match, within: "in " + c.Relative(match) + " ", isFile: isFile})
		}
	}
	if demands == nil && v.OwnsLogs {
		r.problemf("this line checks nothing, since %s matches no folder or file that could keep it", place)
	}
	return demands
}

// isForeign reports whether a match of "each" is written only in a language or a format that the line does not read.
func (v *verifier) isForeign(c *constraint.Constraint, d demand) bool {
	files := tree.Below(v.snap.Files(), d.key)
	return d.key != "" && !slices.ContainsFunc(files, c.Reads) && slices.ContainsFunc(files, c.Overlooks)
}

// demandKey returns the key of the demand that a file of a place lies in.
func demandKey(c *constraint.Constraint, place constraint.Place, file string) string {
	if !c.Each {
		return ""
	}
	match, _ := place.Match(file)
	return match
}

// isLeftOut reports whether a line passes over a file for what is in it.
func (v *verifier) isLeftOut(c *constraint.Constraint, file string) bool {
	if c.Kind == constraint.Setting || c.IsAboutModules() {
		return false
	}
	text := v.snap.Text(file)
	return text == nil || (text.Role.Has(tree.Generated) && c.SkipsGenerated(file))
}

// byDemand sorts what lies in a place by the keys of its demands.
func byDemand[T any](
	v *verifier, c *constraint.Constraint, place constraint.Place, items []T, fileOf func(T) string,
) map[string][]T {
	sorted := map[string][]T{}
	for _, item := range items {
		if file := fileOf(item); c.AppliesIn(place, v.path(c, file)) {
			key := demandKey(c, place, file)
			sorted[key] = append(sorted[key], item)
		}
	}
	return sorted
}
