package graph

import (
	"go/token"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Citation is a mention of a record, by id or by path, in a file that is not one.
type Citation struct {
	records.Ref                   // the number that it gives
	Text        string            // the id, as in "ADR-007"
	Section     string            // "4" in ADR-7#4, or "D2" in ADR-7 D2
	Records     []*records.Record // what it means: one record, a family such as 7.1 and 7.2, or nothing
	File        *source.File

	found *cite.Citation
}

func citationOf(c *cite.Citation) Citation {
	return Citation{Ref: c.Ref, Text: c.Text, Section: c.Section, Records: c.Records, File: c.File.File.File, found: c}
}

// Pos returns where the citation begins.
func (c Citation) Pos() token.Position { return c.File.Pos(c.found.Start) }

// End returns where it ends.
func (c Citation) End() token.Position { return c.File.Pos(c.found.End) }

// WholeSection returns the cited section with any part of it: "D4.2", where Section is "D4".
func (c Citation) WholeSection() string { return c.found.WholeSection() }

// SectionIn reports whether a record has the cited section, as a heading, a clause or an HTML anchor.
func (c Citation) SectionIn(r *records.Record) bool { return c.found.SectionIn(r) }

// Passage returns the comment or paragraph that holds the citation, or else its line.
func (c Citation) Passage() string {
	span := c.found.File.Passage(c.found.Start)
	return c.File.Text[span.Start:span.End]
}

// Historical reports whether the citation is in a page that tells how things once were, such as a dated plan.
func (c Citation) Historical() bool { return c.found.Historical() }

// Example reports whether the citation seems only to show what an id looks like.
func (c Citation) Example() bool { return c.found.Example() }

// Beside reports whether its passage also cites one of the records.
func (c Citation) Beside(list []*records.Record) bool { return c.found.Beside(list) }
