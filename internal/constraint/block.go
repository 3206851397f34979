package constraint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Blocks is what the adrvet blocks of one record say.
type Blocks struct {
	Spans       []source.Span  // of each block in the record's body, with its delimiters
	Constraints []*Constraint  // the lines that could be read, in order
	Problems    []node.Problem // the lines that could not
	Misspelt    []node.Problem // the fences that were probably meant to open a block, and do not
}

// MayHaveBlock reports whether a record's text is worth parsing for constraints.
func MayHaveBlock(text string) bool {
	return namesLanguage(text) || hasSimilarFence(text, "```") || hasSimilarFence(text, "~~~")
}

func namesLanguage(text string) bool {
	// A search stops at each of its first letter, and a "v" is far rarer than an "a".
	if !strings.Contains(text, "vet") && !strings.Contains(text, "VET") {
		return false
	}
	return strings.Contains(text, language) || strings.Contains(text, "ADRVET") || strings.Contains(text, "Adrvet")
}

// Parse reads a record's blocks, whatever its status. For a record of a
// snapshot, use the snapshot's [Set], which reads each once and also finds the packages of names.
func Parse(r *records.Record) Blocks {
	var b Blocks
	if r.File == nil {
		return b
	}
	b.readValues(r, r.Front)
	text := r.File.Text[:r.Body.End]
	if r.Body.Start >= r.Body.End || !MayHaveBlock(text[r.Body.Start:]) {
		return b
	}
	for _, block := range findBlocks(r.Path, text, r.Body.Start) {
		if block.misspelt == "" {
			b.Spans = append(b.Spans, block.Span)
		}
		b.read(r, block)
	}
	return b
}

func (b Blocks) isEmpty() bool {
	return b.Spans == nil && b.Constraints == nil && b.Problems == nil && b.Misspelt == nil
}

// Checks reports whether any line is a forbid or a require.
func (b Blocks) Checks() bool { return slices.ContainsFunc(b.Constraints, (*Constraint).Checks) }

// readValues reads the blocks in the strings of a TOML record, or of frontmatter.
func (b *Blocks) readValues(r *records.Record, v *node.Value) {
	if v == nil {
		return
	}
	for _, item := range v.Items {
		b.readValues(r, item)
	}
	for _, field := range v.Fields {
		b.readValues(r, field.Value)
	}
	if !MayHaveBlock(v.Text) {
		return
	}
	// The file may spell the string with escapes, so each line is looked for by its plain beginning.
	offset := min(v.Pos.Offset, len(r.File.Text))
	locate := func(text string) int {
		plain := text[:strings.IndexAny(text+"\n", "\"\\\t\n")]
		i := strings.Index(r.File.Text[offset:], plain)
		if i < 0 {
			return offset
		}
		offset += i + len(plain)
		return offset - len(plain)
	}
	for _, block := range findBlocks("", v.Text, 0) {
		block.Start = locate(v.Text[block.Start:])
		for i, line := range block.lines {
			block.lines[i].Start = locate(line.Text)
		}
		b.read(r, block)
	}
}

func (b *Blocks) read(r *records.Record, block fenced) {
	if block.misspelt != "" {
		message := fmt.Sprintf("a block marked %q enforces nothing; did you mean %q?", block.misspelt, language)
		b.Misspelt = append(b.Misspelt, node.Problem{Pos: r.File.Pos(block.Start), Message: message})
		return
	}
	if block.unclosed {
		b.fail(r, block.Start, "this block is never closed")
	}
	for _, line := range block.lines {
		if b.isFull() {
			return
		}
		b.readLine(r, line)
	}
}

func (b *Blocks) isFull() bool { return len(b.Constraints)+len(b.Problems) > MaxLines }

func (b *Blocks) readLine(r *records.Record, line outline.Line) {
	c, f := parseLine(r.Log.Root, line.Text)
	switch {
	case c == nil && f == nil:
	case len(b.Constraints)+len(b.Problems) == MaxLines:
		const message = "this record has more than the limit of %d constraints, and the rest are not checked"
		b.fail(r, line.Start, fmt.Sprintf(message, MaxLines))
	case f != nil:
		b.fail(r, line.Start+f.offset, f.message)
	default:
		c.Record = r
		c.Pos = r.File.Pos(line.Start)
		c.End = r.File.Pos(min(line.Start+len(c.Text), source.LineEnd(r.File.Text, line.Start)))
		b.Constraints = append(b.Constraints, c)
	}
}

func (b *Blocks) fail(r *records.Record, offset int, message string) {
	b.Problems = append(b.Problems, node.Problem{Pos: r.File.Pos(min(offset, len(r.File.Text))), Message: message})
}
