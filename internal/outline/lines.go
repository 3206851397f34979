// Package outline finds the structure of a page: its frontmatter, code,
// headings and labelled fields. Offsets index the text that was given.
package outline

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/records/source"
)

// A Line is a line of text without its line end.
type Line struct {
	Start int
	Text  string
}

// End returns the offset of the line's end.
func (l Line) End() int { return l.Start + len(l.Text) }

// Indent returns the number of spaces and tabs that the line opens with.
func (l Line) Indent() int { return len(l.Text) - len(unindented(l.Text)) }

// unindented returns a line without its indentation. On every line, strings.TrimLeft is too slow.
func unindented(line string) string {
	for line != "" && (line[0] == ' ' || line[0] == '\t') {
		line = line[1:]
	}
	return line
}

// unquoted returns a line without its indentation and quote marks.
func unquoted(line string) string {
	line = unindented(line)
	for strings.HasPrefix(line, ">") {
		line = unindented(line[1:])
	}
	return line
}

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
func Fences(text string, start int) source.Spans {
	var fences source.Spans
	open := ""
	for line := range all(text, start) {
		next := fenceAfter(text, line, open)
		switch {
		case open == "" && next != "":
			fences = append(fences, source.Span{Start: line.Start, End: len(text)})
		case open != "" && next == "":
			fences[len(fences)-1].End = line.End()
		}
		open = next
	}
	return fences
}

// fenceAfter returns the mark of the fence that is open after a line, such as "```", given the one before it.
func fenceAfter(text string, line Line, open string) string {
	rest := unquoted(line.Text)
	if open == "" {
		rest = strings.TrimPrefix(rest, "- ")
	}
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return open
	}
	info := strings.TrimLeft(rest, rest[:1])
	mark := rest[:len(rest)-len(info)]
	switch {
	case open != "" && strings.HasPrefix(mark, open) && strings.TrimSpace(info) == "":
		return ""
	case open == "" && !strings.Contains(info, mark[:1]) && !underlinesTitle(text, line):
		return mark
	}
	return open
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
	lines := make([]Line, 0, strings.Count(text[start:], "\n")+1)
	return slices.AppendSeq(lines, ProseSeq(text, start))
}

// ProseSeq yields the lines of [Prose].
func ProseSeq(text string, start int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		fence := ""
		commentEnd := 0
		for line := range all(text, start) {
			wasInFence := fence != ""
			fence = fenceAfter(text, line, fence)
			if wasInFence || fence != "" {
				line.Text = ""
			} else if line.Start >= commentEnd && strings.HasPrefix(unindented(line.Text), "<!--") {
				commentEnd = endOfComment(text, line.Start)
			}
			if line.Start < commentEnd {
				after := min(commentEnd, line.End())
				line = Line{Start: after, Text: text[after:line.End()]}
			}
			if !yield(line) {
				return
			}
		}
	}
}

func endOfComment(text string, start int) int {
	if i := strings.Index(text[start:], "-->"); i >= 0 {
		return start + i + len("-->")
	}
	return len(text)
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
