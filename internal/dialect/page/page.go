// Package page reads the layout of a record in Markdown, AsciiDoc or
// reStructuredText: its title, its fields and its sections.
package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// A Page is what the body of a record holds.
type Page struct {
	Title      *markdown.Line // without markup; nil if no heading is the title
	Fields     []Field
	Paragraphs []source.Span // those that may state a relation, list items included

	text          string
	words         lexicon.Lexicon
	hasTitleField bool
	header        []markdown.Line  // the lines before the first section
	laterStatuses []markdown.Label // bold statuses in other sections
}

// A Field is a label, or a section named like one.
type Field struct {
	markdown.Label
	Key string
}

// Read reads the body that is text[start:]. If the frontmatter has a title,
// only a top-level heading is taken for another.
func Read(text string, start int, words lexicon.Lexicon, hasTitleField bool) *Page {
	p := &Page{text: text, words: words, hasTitleField: hasTitleField}
	lines := markdown.Prose(text, start)

	var heading markdown.Line // of the section being read; the header has none
	first := 0                // the index of that section's first line
	inHeader := true
	endSection := func(end int) {
		inHeader = inHeader && (heading.Text == "" || p.isSubtitle(heading, lines[first:end]))
		if inHeader {
			p.header = lines[:end]
			heading = markdown.Line{}
		}
		p.readSection(heading, lines[first:end])
	}
	for i := range lines {
		level, next := markdown.HeadingAt(lines, i)
		if level == 0 || p.isStatusValue(heading, level, next) {
			continue
		}
		endSection(i)
		heading = next
		first = i + 1
		if inHeader && p.isTitle(level, next) {
			p.Title = &markdown.Line{Start: next.Start, Text: markdown.Plain(next.Text)}
			heading = markdown.Line{}
		}
	}
	endSection(len(lines))
	return p
}

func (p *Page) isTitle(level int, heading markdown.Line) bool {
	alreadyTitled := p.Title != nil && p.Title.Text != ""
	if alreadyTitled || heading.Text == "" {
		return false
	}
	key, _ := p.sectionKey(heading)
	return !slices.Contains(fieldSections, key) && (level == 1 || !p.hasTitleField)
}

// "Date:", "- **Date**:".
var dateLabel = pattern.New(`(?i)^\W*date\W*:`)

// isSubtitle reports whether a heading stands between the title and the labels,
// as "## A subtitle" does above "Date: 2026-01-02".
func (p *Page) isSubtitle(heading markdown.Line, lines []markdown.Line) bool {
	const reach = 6
	key, _ := p.sectionKey(heading)
	if key == "title" {
		return true
	}
	isDate := func(line markdown.Line) bool { return dateLabel.Matches(line.Text) }
	return !slices.Contains(fieldSections, key) && slices.ContainsFunc(lines[:min(len(lines), reach)], isDate)
}

// isStatusValue reports whether a heading is the value of the section above it,
// as "### Accepted" is below "## Status".
func (p *Page) isStatusValue(section markdown.Line, level int, heading markdown.Line) bool {
	if level <= 2 || !strings.EqualFold(section.Text, "status") {
		return false
	}
	_, length := p.words.Word(heading.Text)
	return length == len(heading.Text)
}

// "**Status** Accepted", "2026-01-02 · Status: Accepted", "Status | Accepted", "<th>Status</th><td>Accepted".
var looseStatusLabel = pattern.New(`(?i)(?:^|[.,;·|>] ?)\W*` +
	`(?P<name>(?:(?:adr|decision|record|current) )?status|state)` +
	`(?:\W*[:|*_—–-]|(?: *</?\w+>)+| *$)[\s*_]*`)

// GuessStatus looks further for the status of a record that has no such field.
func (p *Page) GuessStatus() (Field, bool) {
	for i := range p.header {
		if label, ok := p.looseStatus(p.header[i:]); ok {
			return p.field(label), true
		}
	}
	// A lone bold status further down is the record's; several are those of its options.
	if len(p.laterStatuses) == 1 {
		return p.field(p.laterStatuses[0]), true
	}
	return Field{}, false
}

// looseStatus reads a status on the first line. The layout proves little, so only a known word counts.
func (p *Page) looseStatus(lines []markdown.Line) (markdown.Label, bool) {
	line := lines[0]
	m, ok := looseStatusLabel.Find(line.Text)
	if !ok {
		return markdown.Label{}, false
	}
	name, _ := m.GroupSpan("name")
	label := markdown.Label{Name: "Status", Start: line.Start + name.Start}

	value := line.Text[m.End:]
	if value == "" && len(lines) > 1 { // "Status", then ": Accepted"
		line = lines[1]
		value = strings.TrimLeft(line.Text, ": ")
	}
	label.Value.Start = line.End() - len(value)
	label.Value.End = label.Value.Start + strings.IndexAny(value+"|", "|<`")
	status, _ := p.words.Word(value)
	return label, status != ""
}
