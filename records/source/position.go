package source

import (
	"go/token"
	"slices"
	"strings"
)

func (f *File) findLineStarts() []int {
	starts := make([]int, strings.Count(f.Text, "\n")+1)
	for i := 1; i < len(starts); i++ {
		starts[i] = LineEnd(f.Text, starts[i-1]) + 1
	}
	return starts
}

// Pos returns the position of an offset. Columns count bytes from 1.
func (f *File) Pos(offset int) token.Position {
	line, _ := slices.BinarySearch(f.lineStarts(), offset+1)
	return token.Position{Filename: f.Path, Offset: offset, Line: line, Column: offset - f.LineStart(line) + 1}
}

// LineStart returns the offset of line n, or of the nearest line that exists.
func (f *File) LineStart(n int) int {
	starts := f.lineStarts()
	return starts[min(max(n, 1), len(starts))-1]
}

// Line returns line n without its line end.
func (f *File) Line(n int) string {
	start := f.LineStart(n)
	if next := f.LineStart(max(n, 1) + 1); next > start {
		return f.Text[start : next-1]
	}
	return f.Text[start:]
}

// LineEnd returns the offset of the first line end at or after offset, or len(text).
func LineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}

// LineBegin returns the offset at which the line that holds offset begins.
func LineBegin(text string, offset int) int {
	return strings.LastIndexByte(text[:offset], '\n') + 1
}

// Start returns the position of a file's first byte.
func Start(path string) token.Position {
	return token.Position{Filename: path, Line: 1, Column: 1}
}
