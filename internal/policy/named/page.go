package named

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
)

// A Page is a record's prose, which shows how each name in it is meant.
type Page struct{ lines []outline.Line }

// PageOf reads a record's prose.
func PageOf(r *records.Record) Page { return Page{lines: proseOf(r)} }

// index returns the number of the line that holds a name, from 0.
func (p Page) index(n Name) int {
	next, _ := slices.BinarySearchFunc(p.lines, n.Start+1, func(l outline.Line, at int) int { return l.Start - at })
	return max(next-1, 0)
}

// Line returns the line that holds a name.
func (p Page) Line(n Name) string { return p.lines[p.index(n)].Text }

// Headings returns the headings of the sections around a name, innermost first, less the record's title.
func (p Page) Headings(n Name) []string {
	type heading struct {
		level int
		text  string
	}
	var open []heading
	seenTitle := false
	for i := range p.index(n) + 1 {
		level, text := outline.HeadingAt(p.lines, i)
		if level == 0 {
			continue
		}
		isTitle := level == 1 && !seenTitle
		seenTitle = true
		if !isTitle {
			open = slices.DeleteFunc(open, func(h heading) bool { return h.level >= level })
			open = append(open, heading{level: level, text: outline.Plain(text.Text)})
		}
	}
	var texts []string
	for _, h := range slices.Backward(open) {
		texts = append(texts, h.text)
	}
	return texts
}

// aside matches the heading of a section that tells of the past or of roads not taken:
// "1. Context", "Considered options", "Migration plan".
var aside = lazy.Regexp(`(?i)^\PL*(?:the )?` +
	`(?:context|background|problem|motivation|options?|pros and cons|prior|before|migration|change ?log|revisions?)\b` +
	`|\b(?:alternatives?|considered|rejected|history|historical)\b` +
	`|\b(?:current|existing|previous|original) (?:state|situation|design|implementation|approach|behaviou?r)\b`)

// IsAside reports whether a name stands under Context, Alternatives, History or the like, and so is not decided on.
func (p Page) IsAside(n Name) bool { return slices.ContainsFunc(p.Headings(n), aside().MatchString) }

// Paragraph returns the paragraph that holds a name. In a list or a table, that
// is the item or the row, with the items above it in rank and what introduces them.
func (p Page) Paragraph(n Name) string {
	at := p.index(n)
	first, last := p.item(at)
	parts := []string{p.join(first, last)}
	for p.opensItem(first) {
		parent := p.parent(first)
		if parent < 0 {
			break
		}
		first, last = p.item(parent)
		parts = append(parts, p.join(first, last))
	}
	return strings.Join(parts, "\n")
}

// item returns the first and the last line of the paragraph, list item or table row around a line.
func (p Page) item(at int) (first, last int) {
	first, last = at, at
	for first > 0 && p.continues(first) {
		first--
	}
	for last+1 < len(p.lines) && p.continues(last+1) {
		last++
	}
	return first, last
}

// continues reports whether a line belongs with the one above it.
func (p Page) continues(i int) bool {
	return p.isText(i) && p.isText(i-1) && !p.opensItem(i)
}

// isText reports whether a line is neither blank nor a heading.
func (p Page) isText(i int) bool {
	text := strings.TrimSpace(p.lines[i].Text)
	return text != "" && text[0] != '#'
}

func (p Page) opensItem(i int) bool {
	_, bulleted := outline.Content(p.lines[i])
	return bulleted || p.isRow(i) || numbered().MatchString(p.lines[i].Text)
}

// numbered matches an item of a numbered list: "2. Open the store".
var numbered = lazy.Regexp(`^\s*\d+[.)] `)

func (p Page) isRow(i int) bool { return strings.HasPrefix(strings.TrimSpace(p.lines[i].Text), "|") }

// parent returns a line of what introduces an item: a table's header, an outer item,
// or the paragraph before the list. It returns -1 if there is none.
func (p Page) parent(item int) int {
	header := item
	for header > 0 && p.isRow(header) && p.isRow(header-1) {
		header--
	}
	if header < item {
		return header
	}
	for i := item - 1; i >= 0; i-- {
		if strings.HasPrefix(p.lines[i].Text, "#") {
			return -1
		}
		if !p.isText(i) {
			continue
		}
		first, _ := p.item(i)
		isOuter := p.lines[first].Indent() < p.lines[item].Indent()
		isLeadIn := !p.opensItem(first) && p.lines[first].Indent() == 0
		if isOuter || isLeadIn {
			return first
		}
		i = first
	}
	return -1
}

func (p Page) join(first, last int) string {
	var texts []string
	for _, line := range p.lines[first : last+1] {
		texts = append(texts, strings.TrimSpace(line.Text))
	}
	return strings.Join(texts, " ")
}
