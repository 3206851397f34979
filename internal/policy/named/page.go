package named

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Page is a record's outline, which shows how each name in it is meant.
type Page struct{ outline *outline.Page }

// PageOf returns a record's page.
func PageOf(r *records.Record) Page { return Page{outline: r.Outline()} }

// Line returns the line that holds a name.
func (p Page) Line(n Name) string {
	text := p.outline.Text
	return text[source.LineBegin(text, n.Start):source.LineEnd(text, n.Start)]
}

// Headings returns the headings of the sections around a name, innermost first, less the record's title.
func (p Page) Headings(n Name) []string {
	var texts []string
	for s := p.outline.SectionAt(n.Start); s != nil; s = s.Parent {
		if isTitle := s.Level == 1 && s == p.outline.Sections[0]; !isTitle {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

// aside matches the heading of a section that tells of the past or of roads not taken:
// "1. Context", "Considered options", "Migration plan".
var aside = lazy.Regexp(`(?i)^\PL*(?:the )?` +
	`(?:context|background|problem|motivation|options?|pros and cons|prior|before|migration|change ?log|revisions?)\b` +
	`|\b(?:alternatives?|considered|rejected|history|historical)\b` +
	`|\b(?:current|existing|previous|original) (?:state|situation|design|implementation|approach|behaviou?r)\b`)

// IsAsideHeading reports whether a heading is Context, Alternatives, History or the like.
func IsAsideHeading(text string) bool { return aside().MatchString(text) }

// IsAside reports whether a name stands under such a heading, and so is not decided on.
func (p Page) IsAside(n Name) bool { return slices.ContainsFunc(p.Headings(n), IsAsideHeading) }

// Paragraph returns the paragraph that holds a name. In a list or a table, that
// is the item or the row, with the items above it in rank and what introduces them.
func (p Page) Paragraph(n Name) string {
	b := p.outline.At(n.Start)
	if b == nil {
		return ""
	}
	parts := []*outline.Block{b}
	if b.Kind == outline.Row {
		parts = append(parts, b.Parent.Children[0])
	}
	for ; b.Parent != nil; b = b.Parent {
		if b.Kind == outline.List {
			parts = append(parts, b.Parent.Opening())
		}
	}
	if b.Kind == outline.List || b.Kind == outline.Table {
		parts = append(parts, p.leadIn(b))
	}

	var texts []string
	for _, part := range slices.Compact(parts) {
		if part != nil {
			texts = append(texts, part.Text())
		}
	}
	return strings.Join(texts, "\n")
}

// leadIn returns the last paragraph above a block in its section, or nil.
func (p Page) leadIn(b *outline.Block) *outline.Block {
	section := p.outline.SectionAt(b.Start)
	if section == nil {
		return nil
	}
	for _, above := range slices.Backward(section.Blocks) {
		if above.End <= b.Start && above.Kind == outline.Paragraph {
			return above
		}
	}
	return nil
}
