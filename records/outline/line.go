package outline

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// A Line is a line of text without its line end, or a part of one.
type Line struct {
	Start int
	Text  string
}

// End returns the offset of the line's end.
func (l Line) End() int { return l.Start + len(l.Text) }

// Span returns where the line is.
func (l Line) Span() source.Span { return source.Span{Start: l.Start, End: l.End()} }

// From returns the rest of the line from an offset in the page.
func (l Line) From(offset int) Line { return Line{Start: offset, Text: l.Text[offset-l.Start:]} }

// Indent returns the number of spaces and tabs that the line opens with.
func (l Line) Indent() int { return len(l.Text) - len(strings.TrimLeft(l.Text, " \t")) }

// Trimmed returns the line without the spaces at its ends.
func (l Line) Trimmed() Line {
	l = l.From(l.Start + l.Indent())
	l.Text = strings.TrimRight(l.Text, " \t\r\n")
	return l
}

// IsBlank reports whether the line has only spaces.
func (l Line) IsBlank() bool { return strings.TrimSpace(l.Text) == "" }

// Lines returns the lines of a part of a text.
func Lines(text string, part source.Span) []Line {
	text = text[:part.End]
	lines := make([]Line, 0, strings.Count(text[part.Start:], "\n")+1)
	for start := part.Start; start < part.End; {
		end := source.LineEnd(text, start)
		lines = append(lines, Line{Start: start, Text: text[start:end]})
		start = end + 1
	}
	return lines
}

// Join returns the text of some lines, with a separator between them.
func Join(lines []Line, separator string) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, separator)
}

func spanOf(lines []Line) source.Span {
	return source.Span{Start: lines[0].Start, End: lines[len(lines)-1].End()}
}

// trimmed trims some lines in place.
func trimmed(lines []Line) []Line {
	for i, line := range lines {
		lines[i] = line.Trimmed()
	}
	return lines
}

// countUntil returns the number of lines before the first that ends something, or all of them.
func countUntil(lines []Line, ends func(Line) bool) int {
	for i, line := range lines {
		if ends(line) {
			return i
		}
	}
	return len(lines)
}

// "- ", "2. ".
var bullet = pattern.New(`^(?:[-*+]|\d{1,3}[.)])\s+`)

// Content returns a line without its indentation, quote marks and bullet. It is
// for a line that stands alone, such as a field's value. A block's lines have none of those.
func Content(line Line) (content Line, bulleted bool) {
	rest := strings.TrimLeft(line.Text, " \t>")
	length := bullet.Length(rest)
	rest = rest[length:]
	return Line{Start: line.End() - len(rest), Text: strings.TrimRight(rest, " \t\\")}, length > 0
}

// IsRule reports whether a line is an underline or a horizontal rule. reStructuredText allows any punctuation.
func IsRule(line string) bool {
	return len(line) >= 3 && opensWithAny(line, "=-~^\"'`#*+._:") && strings.Trim(line, line[:1]+" ") == ""
}

// opensWithAny reports whether the first byte of text is one of chars.
func opensWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}
