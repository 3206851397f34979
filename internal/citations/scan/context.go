package scan

// This file tells what surrounds an offset: a comment, a string, a test or a paragraph.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/outline"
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

// Passage returns the comment or paragraph around offset, or else its line. An item and a row stand alone.
func (f *File) Passage(offset int) source.Span {
	const reach = 4096 // since a minified file is one long line
	return f.PassageWithin(offset, reach)
}

// PassageWithin is [File.Passage], as far as so many bytes on either side.
func (f *File) PassageWithin(offset, reach int) source.Span {
	base := max(0, offset-reach)
	window := f.Text[base:min(len(f.Text), offset+reach)]
	if f.Prose {
		if block := f.Outline().At(offset); block.Is(outline.Paragraph) {
			return source.Span{Start: max(block.Start, base), End: min(block.End, base+len(window))}
		}
	}

	start := source.LineBegin(window, offset-base)
	end := source.LineEnd(window, offset-base)
	isComment := func(lineStart int) bool {
		line := window[lineStart:source.LineEnd(window, lineStart)]
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		return f.InComment(offset) && f.InComment(base+lineStart+indent)
	}
	for start > 0 && isComment(source.LineBegin(window, start-1)) {
		start = source.LineBegin(window, start-1)
	}
	for end < len(window) && isComment(end+1) {
		end = source.LineEnd(window, end+1)
	}
	return source.Span{Start: base + start, End: base + end}
}
