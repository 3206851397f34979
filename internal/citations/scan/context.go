package scan

// This file tells what surrounds an offset: a comment, a string, a test or a paragraph.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// InComment reports whether offset is in a comment or a docstring.
func (f *File) InComment(offset int) bool {
	return !f.Prose && f.code().InComment(offset)
}

// StringAt returns the contents of the string literal that holds offset.
func (f *File) StringAt(offset int) (source.Span, bool) {
	if f.Prose {
		return source.Span{}, false
	}
	return f.code().StringAt(offset)
}

// InTest reports whether offset is in test code.
func (f *File) InTest(offset int) bool {
	if f.Role.Has(tree.Test) {
		explainsTests := f.Prose && strings.EqualFold(path.Base(f.Path), "README.md")
		return !explainsTests
	}
	return f.code().InTest(offset)
}

// InExample reports whether the text at offset is only shown, and not meant:
// it is in a fence, among the examples of a help text, or in the data of a test.
func (f *File) InExample(offset int) bool {
	switch {
	case f.InTest(offset):
		return !f.InComment(offset)
	case f.Prose:
		return f.inFence(offset)
	default:
		return f.inHelpExamples(offset)
	}
}

var examplesHeading = lazy.Regexp(`(?m)^\s*(?:Examples?|EXAMPLES?):\s*$`)

// inHelpExamples reports whether offset is in a string, below a line that says "Examples:".
func (f *File) inHelpExamples(offset int) bool {
	const reach = 1000
	from := max(0, offset-reach)
	above := f.Text[from:offset]
	if !strings.Contains(above, "Example") && !strings.Contains(above, "EXAMPLE") {
		return false // most files need no lexing
	}
	literal, quoted := f.StringAt(offset)
	return quoted && examplesHeading().MatchString(f.Text[max(from, literal.Start):offset])
}

// Passage returns the comment or paragraph around offset, or else its line.
func (f *File) Passage(offset int) source.Span {
	// Only a window is searched, since a minified file is one long line.
	const reach = 4096
	base := max(0, offset-reach)
	window := f.Text[base:min(len(f.Text), offset+reach)]

	start := source.LineBegin(window, offset-base)
	end := source.LineEnd(window, offset-base)
	if !f.Prose && !f.InComment(offset) {
		return source.Span{Start: base + start, End: base + end}
	}

	belongs := func(lineStart int) bool {
		return f.continuesPassage(base+lineStart, window[lineStart:source.LineEnd(window, lineStart)])
	}
	for start > 0 {
		previous := source.LineBegin(window, start-1)
		if !belongs(previous) {
			break
		}
		start = previous
	}
	for end < len(window) && belongs(end+1) {
		end = source.LineEnd(window, end+1)
	}
	return source.Span{Start: base + start, End: base + end}
}

// continuesPassage reports whether the line at offset joins the paragraph or
// comment next to it. A row of a table stands alone.
func (f *File) continuesPassage(offset int, line string) bool {
	if f.Prose {
		line = strings.TrimSpace(line)
		return line != "" && !strings.HasPrefix(line, "|")
	}
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	return f.InComment(offset + indent)
}
