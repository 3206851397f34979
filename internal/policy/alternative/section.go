package alternative

import (
	"strings"

	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
)

// A section is a heading and the lines up to the next of its level.
type section struct {
	heading outline.Line
	level   int
	lines   []outline.Line
}

// sections returns every section of the lines, nested ones too.
// [records.Record.Headings] would miss those of AsciiDoc, and drops the markup
// by which a template's heading is known.
func sections(lines []outline.Line) []section {
	var all []section
	for i := range lines {
		level, heading := outline.HeadingAt(lines, i)
		if level > 0 {
			all = append(all, section{heading: heading, level: level, lines: lines[i+1 : sectionEnd(lines, i, level)]})
		}
	}
	return all
}

// sectionEnd returns the index of the heading that ends the section at lines[start], or len(lines).
func sectionEnd(lines []outline.Line, start, level int) int {
	for i := start + 1; i < len(lines); i++ {
		if next, _ := outline.HeadingAt(lines, i); next > 0 && next <= level {
			return i
		}
	}
	return len(lines)
}

// title returns the heading without its number, markup or comment.
func (s section) title() string {
	text, _, _ := strings.Cut(s.heading.Text, "<!--")
	_, title := records.SplitHeading(outline.Plain(text))
	return title
}

// holds reports whether a later section is nested in this one.
func (s section) holds(later section) bool {
	return len(s.lines) > 0 && later.heading.Start <= s.lines[len(s.lines)-1].End()
}

// prose returns the text of the lines, less headings and what a template put there.
func prose(lines []outline.Line) string {
	var kept []string
	for i, line := range lines {
		level, _ := outline.HeadingAt(lines, i)
		content, _ := outline.Content(line)
		if level == 0 && !isPlaceholder(content.Text) {
			kept = append(kept, content.Text)
		}
	}
	return strings.Join(kept, "\n")
}
