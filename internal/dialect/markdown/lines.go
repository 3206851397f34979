// Package markdown finds the structure of a page: its frontmatter, code,
// headings and labelled fields. Offsets index the text that was given.
package markdown

import (
	"iter"
	"slices"
	"strings"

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

func all(text string, start int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for offset := start; offset < len(text); {
			end := source.LineEnd(text, offset)
			if !yield(Line{offset, text[offset:end]}) {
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
	var open string
	for line := range all(text, start) {
		rest := strings.TrimLeft(line.Text, " \t>")
		if open == "" {
			rest = strings.TrimPrefix(rest, "- ")
		}
		if len(rest) < 3 || rest[0] != '`' && rest[0] != '~' {
			continue
		}
		info := strings.TrimLeft(rest, rest[:1])
		switch mark := rest[:len(rest)-len(info)]; {
		case open != "":
			if strings.HasPrefix(mark, open) && strings.TrimSpace(info) == "" {
				fences[len(fences)-1].End, open = line.End(), ""
			}
		case len(mark) >= 3 && !strings.Contains(info, mark[:1]) && !underlinesTitle(text, line):
			fences, open = append(fences, source.Span{Start: line.Start, End: len(text)}), mark
		}
	}
	return fences
}

// reStructuredText underlines a title with as many tildes as it has letters.
func underlinesTitle(text string, line Line) bool {
	return line.Start > 0 && len(line.Text) > 4 && strings.Trim(line.Text, "~") == "" &&
		line.Start-1-source.LineBegin(text, line.Start-1) == len(line.Text)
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
			line = Line{after, text[after:line.End()]}
		}
		lines = append(lines, line)
	}
	return lines
}
