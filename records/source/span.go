package source

import "slices"

// A Span is the text from Start up to End.
type Span struct{ Start, End int }

// Spans is a sorted list of spans that do not overlap.
type Spans []Span

// At returns the span that holds offset.
func (s Spans) At(offset int) (Span, bool) {
	i, _ := slices.BinarySearchFunc(s, offset+1, func(s Span, end int) int { return s.End - end })
	if i < len(s) && s[i].Start <= offset {
		return s[i], true
	}
	return Span{}, false
}

// Has reports whether a span holds offset.
func (s Spans) Has(offset int) bool {
	_, ok := s.At(offset)
	return ok
}

// A Heading opens a section, whose Span runs from the heading's line to the
// next heading of the same or a higher level.
type Heading struct {
	Span
	Level int
	Text  string // without markup
	Body  int    // where the section's text begins
}
