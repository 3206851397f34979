package constraint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Blocks is what the adrvet blocks of one record say.
type Blocks struct {
	Count       int            // of the blocks
	Constraints []*Constraint  // the lines that could be read, in order
	Problems    []node.Problem // the lines that could not
	Misspelt    []node.Problem // the fences and comments that were probably meant as something else
}

// language is the name of a block of constraints.
const language = "adrvet"

// MayHaveBlock reports whether a text is worth parsing for constraints.
func MayHaveBlock(text string) bool {
	for range languageName.All(text) {
		return true
	}
	return false
}

var languageName = needles.AnyCase([]string{language})

// Parse reads a record's blocks, whatever its status. For a record of a
// snapshot, use the snapshot's [Set], which reads each once and also finds the packages of names.
func Parse(r *records.Record) Blocks {
	var b Blocks
	if r.File == nil {
		return b
	}
	hasFrontmatter := r.Outline().Format != outline.TOML && r.Front != nil
	if hasFrontmatter && MayHaveBlock(r.File.Text[:r.Body.Start]) {
		b.readPage(r, outline.OfData(r.File.Text, r.Front))
	}
	b.readPage(r, r.Outline())
	return b
}

func (b Blocks) isEmpty() bool {
	return b.Count == 0 && b.Constraints == nil && b.Problems == nil && b.Misspelt == nil
}

// Checks reports whether code can break any of the lines.
func (b Blocks) Checks() bool { return slices.ContainsFunc(b.Constraints, (*Constraint).Checks) }

// readPage reads the blocks that a renderer shows as ours. One within other code or a comment is an example.
func (b *Blocks) readPage(r *records.Record, page *outline.Page) {
	for block := range page.All() {
		switch {
		case block.Kind == outline.Paragraph || block.Kind == outline.Row:
			b.noteLostOpeners(r, block)
		case !block.IsFenced():
		case !strings.EqualFold(block.Language, language):
			b.noteSlips(r, block)
		case block.Within(outline.HTML) != nil:
			b.fail(r, block.Start, "this block is shown as a part of the HTML above it; put a blank line between them")
		default:
			b.read(r, block)
		}
	}
}

func (b *Blocks) read(r *records.Record, block *outline.Block) {
	b.Count++
	if block.Unclosed {
		b.fail(r, block.Start, "this block is never closed")
	}
	for _, line := range block.Lines {
		meetsProse := block.Unclosed && line.IsBlank()
		if meetsProse || b.isFull() {
			return
		}
		b.readLine(r, line.Trimmed())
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
		if c.doubt != nil {
			pos := r.File.Pos(min(line.Start+c.doubt.offset, len(r.File.Text)))
			b.Misspelt = append(b.Misspelt, node.Problem{Pos: pos, Message: c.doubt.message})
		}
	}
}

func (b *Blocks) fail(r *records.Record, offset int, message string) {
	b.Problems = append(b.Problems, node.Problem{Pos: r.File.Pos(min(offset, len(r.File.Text))), Message: message})
}
