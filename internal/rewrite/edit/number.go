package edit

// This file finds the numbers that a record writes without "ADR" before them.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var digitsPattern = lazy.Regexp(`\d+(?:\.\d+)?`)

// numberAt returns the first digits on a line, from an offset on, that spell a number.
func numberAt(f *source.File, offset int, number string) (source.Span, bool) {
	for _, m := range digitsPattern().FindAllStringIndex(f.Text[offset:source.LineEnd(f.Text, offset)], -1) {
		span := source.Span{Start: offset + m[0], End: offset + m[1]}
		if records.Number(f.Text[span.Start:span.End]) == number {
			return span, true
		}
	}
	return source.Span{}, false
}

// The fields in which a record may give its own number: `id: adr-007`, `title: "7. Cache"`, `nav_order: 7`.
var identityFields = []string{
	"id", "adr", "adr_id", "number", "adr_number", "title", "slug", "sidebar_label", "sidebar_position", "nav_order",
}

// OwnNumbers returns the digits by which a record's heading and fields give its own number.
func OwnNumbers(r *records.Record) []source.Span {
	var spans []source.Span
	if span, ok := numberAt(r.File, r.Heading.Pos.Offset, r.Number); ok && r.HeadingNumber() == r.Number {
		spans = append(spans, span)
	}
	for _, f := range r.Fields {
		if !slices.Contains(identityFields, f.Key) {
			continue
		}
		ref, _ := records.ParseRef(f.Value.String())
		givesNumber := ref.Number == r.Number || naming.TitleNumber(f.Value.String(), r.Series) == r.Number
		if span, ok := numberAt(r.File, f.Value.Pos.Offset, r.Number); ok && givesNumber {
			spans = append(spans, span)
		}
	}
	return spans
}

// A Relation is a place where a record names another by its number: `supersedes: 7`, `related: [7]`.
type Relation struct {
	records.Ref
	Digits source.Span
}

// Relations returns the edges and the related records of a record that have a number.
func Relations(r *records.Record, number string) []Relation {
	var found []Relation
	add := func(ref records.Ref, offset int) {
		if span, ok := numberAt(r.File, offset, number); ok && ref.Number == number {
			found = append(found, Relation{Ref: ref, Digits: span})
		}
	}
	for _, e := range r.Edges {
		add(e.Ref, e.Pos.Offset)
	}
	for _, f := range r.Fields {
		if f.Label || !strings.HasPrefix(f.Key, "relat") {
			continue
		}
		for _, item := range f.Value.Each() {
			ref, _ := records.ParseRef(item.String())
			add(ref, item.Pos.Offset)
		}
	}
	return found
}

// A link's text that opens with a number, up to its target: "[7. Use a cache](../".
var numberedLabel = lazy.Regexp(`\[\W{0,2}(?i:adr\W?)?(?P<digits>\d+(?:\.\d+)?)\b[^\[\]\n]*\]\([^\s()]*$`)

// LabelNumber returns the digits that open the text of a link, given an offset in its target, if they spell a number.
func LabelNumber(f *source.File, offset int, number string) (source.Span, bool) {
	const reach = 600
	start := max(0, offset-reach)
	m := numberedLabel().FindStringSubmatchIndex(f.Text[start:offset])
	if m == nil {
		return source.Span{}, false
	}
	group := 2 * numberedLabel().SubexpIndex("digits")
	span := source.Span{Start: start + m[group], End: start + m[group+1]}
	return span, records.Number(f.Text[span.Start:span.End]) == number
}

// NoteRenumbering appends a dated section with the number that the record had.
func (e *Record) NoteRenumbering(date, oldDigits string) {
	e.appendSection("Note ("+date+"): renumbered", "", frozentext.PreviousNumber+oldDigits)
}
