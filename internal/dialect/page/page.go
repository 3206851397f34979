// Package page reads the layout of a record in Markdown, AsciiDoc or
// reStructuredText: its title, its fields and its sections.
package page

import (
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Page is what the body of a record holds.
type Page struct {
	Title       *outline.Line // without markup; nil if no heading is the title
	Fields      []Field
	Paragraphs  []source.Span // those that may state a relation, list items included
	HasDecision bool          // it has a section such as "## Decision"

	text          string
	words         lexicon.Lexicon
	hasTitleField bool
	header        []outline.Line   // the lines before the first section
	labelled      [][]outline.Line // the lines of each section that may hold labels
	laterStatuses []outline.Label  // bold statuses in other sections
}

// A Field is a label, or a section named like one.
type Field struct {
	outline.Label
	Key string
}

// scratch holds the lines of a page while it is read. A Page copies the few that it keeps.
var scratch = sync.Pool{New: func() any { return new([]outline.Line) }}

// Read reads the body that is text[start:]. If the frontmatter has a title,
// only a heading at the top level, or with an id, is taken for another.
func Read(text string, start int, words lexicon.Lexicon, hasTitleField bool) *Page {
	p := &Page{text: text, words: words, hasTitleField: hasTitleField}
	buffer := scratch.Get().(*[]outline.Line)
	defer scratch.Put(buffer)
	lines := slices.AppendSeq((*buffer)[:0], outline.ProseSeq(text, start))
	*buffer = lines

	var heading outline.Line // of the section being read; the header has none
	first := 0               // the index of that section's first line
	inHeader := true
	endSection := func(end int) {
		inHeader = inHeader && (heading.Text == "" || p.isSubtitle(heading, lines[first:end]))
		if inHeader {
			p.header = lines[:end]
			heading = outline.Line{}
		}
		p.readSection(heading, lines[first:end])
	}
	for i := range lines {
		level, next := outline.HeadingAt(lines, i)
		if level == 0 || p.isStatusValue(heading, level, next) {
			continue
		}
		endSection(i)
		heading = next
		first = i + 1
		if inHeader && p.isTitle(level, next) {
			p.Title = &outline.Line{Start: next.Start, Text: outline.Plain(next.Text)}
			heading = outline.Line{}
		}
	}
	endSection(len(lines))
	p.header = slices.Clone(p.header)
	return p
}

func (p *Page) isTitle(level int, heading outline.Line) bool {
	alreadyTitled := p.Title != nil && p.Title.Text != ""
	if alreadyTitled || heading.Text == "" {
		return false
	}
	key, rest := p.sectionKey(heading)
	isUsualSection := rest.Text == "" && (key == "context" || (level > 1 && slices.Contains(usualSections, key)))
	standsOut := level == 1 || !p.hasTitleField || naming.TitleDigits(heading.Text) != "" // "## ADR 7: Use X"
	return !isUsualSection && !slices.Contains(fieldSections, key) && standsOut
}

// "Date:", "- **Date**:".
var dateLabel = pattern.New(`(?i)^\W*date\W*:`)

// isSubtitle reports whether a heading stands between the title and the labels,
// as "## A subtitle" does above "Date: 2026-01-02".
func (p *Page) isSubtitle(heading outline.Line, lines []outline.Line) bool {
	const reach = 6
	key, _ := p.sectionKey(heading)
	if key == "title" {
		return true
	}
	isDate := func(line outline.Line) bool { return dateLabel.Matches(line.Text) }
	return !slices.Contains(fieldSections, key) && slices.ContainsFunc(lines[:min(len(lines), reach)], isDate)
}

// isStatusValue reports whether a heading is the value of the section above it,
// as "### Accepted" is below "## Status".
func (p *Page) isStatusValue(section outline.Line, level int, heading outline.Line) bool {
	if level <= 2 || p.key(section.Text) != "status" {
		return false
	}
	_, length := p.words.Word(heading.Text)
	return length == len(heading.Text)
}
