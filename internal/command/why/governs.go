package why

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
)

// blockTies returns the lines in force of a record's adrvet blocks that apply to a subject.
func blockTies(set *constraint.Set, r *records.Record, s subject) (ties []view.Tie) {
	for _, c := range set.Of(r) {
		if !set.Binds(c) || !slices.ContainsFunc(s.files, c.AppliesTo) {
			continue
		}
		tie := view.Tie{Cause: view.Constrained, Record: r, Path: r.Path, Line: c.Pos.Line, Text: c.Text, Reason: c.Reason}
		if c.Verb == constraint.Governs {
			tie.Cause = view.Governs
			tie.Text = strings.TrimSpace(strings.TrimPrefix(c.Text, string(constraint.Governs)))
		}
		ties = append(ties, tie)
	}
	return ties
}

// governingFields are the names under which people list the code that a record is about.
var governingFields = []string{"governs", "files", "paths", "affects", "applies_to", "appliesto"}

// fieldTies returns the places in a record's fields that hold a subject, or some of it.
func fieldTies(r *records.Record, s subject) (ties []view.Tie) {
	for _, field := range r.Fields {
		if !slices.Contains(governingFields, field.Key) {
			continue
		}
		for _, value := range field.Value.Each() {
			for _, text := range placesIn(value.String()) {
				place, err := constraint.NewPlace(r.Log.Root, text)
				if err == nil && slices.ContainsFunc(s.files, place.Covers) {
					ties = append(ties, view.Tie{Cause: view.Governs, Record: r, Path: r.Path, Line: value.Pos.Line, Text: text})
				}
			}
		}
	}
	return ties
}

var (
	// One entry of a list, in which a glob's braces may hold commas: "src/{a,b}/**"
	entry = lazy.Regexp(`(?:\{[^{}\n]*\}|[^,;\n])+`)
	// The bullet before an entry
	bullet = lazy.Regexp(`^\s*[-*+]\s+`)
)

// placesIn returns the paths and globs in a field's text, which may be a list or a sentence.
// In a sentence, a plain word is no path: "Affects: the api team" does not govern the folder api.
func placesIn(text string) (places []string) {
	for _, item := range entry().FindAllString(text, -1) {
		words := strings.Fields(bullet().ReplaceAllString(item, ""))
		for _, word := range words {
			word = strings.TrimRight(word, ".:")
			if place := strings.Trim(word, "`\"'"); place != "" && (len(words) == 1 || strings.ContainsAny(word, "`/")) {
				places = append(places, place)
			}
		}
	}
	return places
}
