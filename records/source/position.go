package source

import (
	"go/token"
	"slices"
	"strings"
)

// Lines are counted by the block, since most files are asked for few positions.
const blockSize = 512

// A block holds the line in which blockSize bytes of a text begin.
type block struct {
	line      int
	lineStart int
}

// past returns the line that text[to] is in, given that of text[from].
func (b block) past(text string, from, to int) block {
	if ends := strings.Count(text[from:to], "\n"); ends > 0 {
		return block{line: b.line + ends, lineStart: LineBegin(text, to)}
	}
	return b
}

func (f *File) countLines() []block {
	blocks := make([]block, len(f.Text)/blockSize+1)
	blocks[0].line = 1
	for i := 1; i < len(blocks); i++ {
		blocks[i] = blocks[i-1].past(f.Text, (i-1)*blockSize, i*blockSize)
	}
	return blocks
}

// Pos returns the position of an offset. Columns count bytes from 1.
func (f *File) Pos(offset int) token.Position {
	within := min(offset, len(f.Text))
	i := within / blockSize
	at := f.blocks()[i].past(f.Text, i*blockSize, within)
	return token.Position{Filename: f.Path, Offset: offset, Line: at.line, Column: offset - at.lineStart + 1}
}

// LineStart returns the offset of line n, or of the nearest line that exists.
func (f *File) LineStart(n int) int {
	if n <= 1 {
		return 0
	}
	blocks := f.blocks()
	next, _ := slices.BinarySearchFunc(blocks, n, func(b block, n int) int { return b.line - n })
	i := next - 1 // the last block that begins above line n
	start := blocks[i].lineStart
	offset := i * blockSize
	for range n - blocks[i].line {
		offset = LineEnd(f.Text, offset) + 1
		if offset > len(f.Text) {
			break
		}
		start = offset
	}
	return start
}

// Line returns line n without its line end.
func (f *File) Line(n int) string {
	// Searching for the line's end would cost its whole length, for each finding on it.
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
