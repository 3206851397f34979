// Package markdown finds the structure of a page: its frontmatter, code,
// headings and labelled fields. Offsets index the text that was given.
package markdown

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/records/source"
)

// Spans is a sorted list of spans that do not overlap.
type Spans []source.Span

// At returns the span that holds offset.
func (s Spans) At(offset int) (source.Span, bool) {
	i, _ := slices.BinarySearchFunc(s, offset+1, func(s source.Span, end int) int { return s.End - end })
	if i < len(s) && s[i].Start <= offset {
		return s[i], true
	}
	return source.Span{}, false
}

// Has reports whether a span holds offset.
func (s Spans) Has(offset int) bool {
	_, ok := s.At(offset)
	return ok
}

// A Line is a line of text without its line end.
type Line struct {
	Start int
	Text  string
}

// End returns the offset of the line's end.
func (l Line) End() int { return l.Start + len(l.Text) }

// Indent returns the number of spaces and tabs that the line opens with.
func (l Line) Indent() int { return len(l.Text) - len(strings.TrimLeft(l.Text, " \t")) }

// opensWithAny reports whether the first byte of text is one of chars.
func opensWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}

// all yields the lines of text[start:].
func all(text string, start int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for offset := start; offset < len(text); {
			end := source.LineEnd(text, offset)
			if !yield(Line{Start: offset, Text: text[offset:end]}) {
				return
			}
			offset = end + 1
		}
	}
}

// Fences returns the fenced code blocks of text[start:]. It is many times
// faster than a full parse, which every page of a repository would need.
func Fences(text string, start int) Spans {
	var fences Spans
	var open string // the mark of the fence that is open, such as "```"
	for line := range all(text, start) {
		rest := strings.TrimLeft(line.Text, " \t>")
		if open == "" {
			rest = strings.TrimPrefix(rest, "- ")
		}
		if len(rest) < 3 || !opensWithAny(rest, "`~") {
			continue
		}
		info := strings.TrimLeft(rest, rest[:1])
		switch mark := rest[:len(rest)-len(info)]; {
		case open != "":
			if strings.HasPrefix(mark, open) && strings.TrimSpace(info) == "" {
				fences[len(fences)-1].End = line.End()
				open = ""
			}
		case len(mark) >= 3 && !strings.Contains(info, mark[:1]) && !underlinesTitle(text, line):
			fences = append(fences, source.Span{Start: line.Start, End: len(text)})
			open = mark
		}
	}
	return fences
}

// underlinesTitle reports whether a line has as many tildes or backticks as the line
// above has letters, or a few more, which is how reStructuredText underlines a title.
func underlinesTitle(text string, line Line) bool {
	const (
		shortest = 5
		slack    = 3
	)
	if line.Start == 0 || len(line.Text) < shortest || strings.Trim(line.Text, "~`") != "" {
		return false
	}
	title := text[source.LineBegin(text, line.Start-1) : line.Start-1]
	excess := len(line.Text) - utf8.RuneCountInString(title)
	return excess == 0 || (0 < excess && excess <= slack && !strings.HasSuffix(title, ":"))
}

// Prose returns the lines of text[start:]. Those in code fences and HTML
// comments are blank.
func Prose(text string, start int) []Line {
	fences := Fences(text, start)
	lines := make([]Line, 0, strings.Count(text[start:], "\n")+1)
	commentEnd := 0
	for line := range all(text, start) {
		for len(fences) > 0 && fences[0].End < line.Start {
			fences = fences[1:]
		}
		if len(fences) > 0 && fences[0].Start <= line.Start {
			line.Text = ""
		} else if line.Start >= commentEnd && strings.HasPrefix(strings.TrimLeft(line.Text, " \t"), "<!--") {
			if i := strings.Index(text[line.Start:], "-->"); i >= 0 {
				commentEnd = line.Start + i + len("-->")
			} else {
				commentEnd = len(text)
			}
		}
		if line.Start < commentEnd {
			after := min(commentEnd, line.End())
			line = Line{Start: after, Text: text[after:line.End()]}
		}
		lines = append(lines, line)
	}
	return lines
}

// FencedYAML returns the unindented lines of the first YAML code block that begins in a span.
func FencedYAML(text string, in source.Span) []Line {
	for _, fence := range Fences(text[:in.End], in.Start) {
		opening, _, _ := strings.Cut(text[fence.Start:fence.End], "\n")
		if language := strings.Trim(opening, "`~ "); language != "yaml" && language != "yml" {
			continue
		}
		var lines []Line
		for line := range all(text[:fence.End], fence.Start) {
			if line.Indent() == 0 && !opensWithAny(line.Text, "`~#") {
				lines = append(lines, line)
			}
		}
		return lines
	}
	return nil
}
