// Package page says what the outline of a record means: which heading is its
// title, and which labels and sections are its fields.
package page

import (
	"slices"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Page is what the body of a record holds.
type Page struct {
	*outline.Page
	Title       *outline.Line // without markup; nil if no heading is the title
	Fields      []Field
	Paragraphs  []source.Span // those that may state a relation, list items included
	HasDecision bool          // it has a section such as "## Decision"

	words         lexicon.Lexicon
	hasTitleField bool
	headerEnd     int              // where the first section begins, less the title and any subtitle
	labelled      []*outline.Block // those of each section that may hold labels
	laterStatuses []Label          // bold statuses in other sections
}

// A Field is a label, or a section named like one.
type Field struct {
	Label
	Key string
}

// A part is the text between two headings.
type part struct {
	source.Span
	heading outline.Line // empty in the header
	blocks  []*outline.Block
}

// Read reads the body of a record. If the frontmatter has a title,
// only a heading at the top level, or with an id, is taken for another.
func Read(body *outline.Page, words lexicon.Lexicon, hasTitleField bool) *Page {
	p := &Page{Page: body, words: words, hasTitleField: hasTitleField}
	inHeader := true
	finish := func(open part) {
		inHeader = inHeader && (open.heading.Text == "" || p.isSubtitle(open))
		if inHeader {
			p.headerEnd = open.End
			open.heading = outline.Line{}
		}
		p.readPart(open)
	}
	open := partOf(body.Preamble())
	for _, s := range body.Sections {
		if p.isStatusValue(open.heading, s) {
			open.End = s.Own().End
			open.blocks = slices.Concat(open.blocks, s.Blocks)
			continue
		}
		finish(open)
		open = partOf(s)
		if inHeader && p.isTitle(s) {
			p.Title = &outline.Line{Start: s.Title.Start, Text: s.Text}
			open.heading = outline.Line{}
		}
	}
	finish(open)
	return p
}

func partOf(s *outline.Section) part { return part{Span: s.Own(), heading: s.Title, blocks: s.Blocks} }

func (p *Page) isTitle(s *outline.Section) bool {
	if alreadyTitled := p.Title != nil && p.Title.Text != ""; alreadyTitled {
		return false
	}
	key, rest := p.sectionKey(s.Title)
	isUsualSection := rest.Text == "" && (key == "context" || (s.Level > 1 && slices.Contains(usualSections, key)))
	standsOut := s.Level == 1 || !p.hasTitleField || naming.TitleDigits(s.Title.Text) != "" // "## ADR 7: Use X"
	return !isUsualSection && !slices.Contains(fieldSections, key) && standsOut
}

// "Date:", "- **Date**:".
var dateLabel = pattern.New(`(?i)^\W*date\W*:`)

// isSubtitle reports whether a heading stands between the title and the labels,
// as "## A subtitle" does above "Date: 2026-01-02".
func (p *Page) isSubtitle(s part) bool {
	const reach = 6
	key, _ := p.sectionKey(s.heading)
	if key == "title" {
		return true
	}
	lines := p.Prose(s.Span)
	isDate := func(line outline.Line) bool { return dateLabel.Matches(line.Text) }
	return !slices.Contains(fieldSections, key) && slices.ContainsFunc(lines[:min(len(lines), reach)], isDate)
}

// isStatusValue reports whether a heading is the value of the one above it,
// as "### Accepted" is below "## Status".
func (p *Page) isStatusValue(above outline.Line, s *outline.Section) bool {
	if s.Level <= 2 || p.key(above.Text) != "status" {
		return false
	}
	_, length := p.words.Word(s.Title.Text)
	return length == len(s.Title.Text)
}
