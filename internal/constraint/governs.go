package constraint

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

// governingFields are the names under which people list the code that a record is about.
var governingFields = []string{"governs", "files", "paths", "affects", "applies_to", "appliesto"}

// A FieldPlace is a place that a record lists in a field, and not in a block.
type FieldPlace struct {
	Place
	Field string // its key
	Pos   token.Position
}

// FieldPlaces returns the places that a record's fields say it is about.
func FieldPlaces(r *records.Record) (places []FieldPlace) {
	for _, field := range r.Fields {
		if !slices.Contains(governingFields, field.Key) {
			continue
		}
		for _, value := range field.Value.Each() {
			for _, text := range placesIn(value.String()) {
				if place, err := NewPlace(r.Log.Root, text); err == nil {
					places = append(places, FieldPlace{Place: place, Field: field.Key, Pos: value.Pos})
				}
			}
		}
	}
	return places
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
