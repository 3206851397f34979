package source

// A Span is the text from Start up to End.
type Span struct{ Start, End int }

// A Heading opens a section, whose Span runs from the heading's line to the
// next heading of the same or a higher level.
type Heading struct {
	Span
	Level int
	Text  string // without markup
	Body  int    // where the section's text begins
}
