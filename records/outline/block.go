package outline

import (
	"iter"

	"github.com/adrvet/adrvet/records/source"
)

// A Kind is a sort of block.
type Kind int

// The kinds. Those from List on hold other blocks, and have no lines of their own.
const (
	Paragraph Kind = iota
	Heading
	Code
	Comment
	Rule // a horizontal line, or the edge of a frame in Asciidoc
	Row
	List
	Item
	Table
	Quote // also an admonition, a tab or a footnote
	HTML  // GitHub shows its text as it is, but its author meant the Markdown in it
)

// A Block is one piece of a page. Its span runs from its first mark to the end of its last line.
type Block struct {
	source.Span
	Kind     Kind
	Lines    []Line // its text, without its own marks or those of the blocks around it
	Parent   *Block
	Children []*Block

	Level  int    // of a heading, from 1
	Marker string // of an item, such as "-" or "2."
	Header bool   // a row names its table's columns, and its span takes in the divider

	Fence    string // what opens code, such as "```" or ".. code::"; "" if it is only indented
	Language string // of code, as written
	Unclosed bool   // code lacks its closing fence, and so runs to the end of the page
}

// Is reports whether there is a block, and it is of a kind.
func (b *Block) Is(kind Kind) bool { return b != nil && b.Kind == kind }

// IsFenced reports whether there is a block, and it is code that is marked as such.
func (b *Block) IsFenced() bool { return b.Is(Code) && b.Fence != "" }

// Within returns the nearest block of a kind around this one, or nil.
func (b *Block) Within(kind Kind) *Block {
	outer := b.Parent
	for outer != nil && outer.Kind != kind {
		outer = outer.Parent
	}
	return outer
}

// Opening returns the paragraph that a block is or opens with, or nil.
func (b *Block) Opening() *Block {
	for len(b.Children) > 0 {
		b = b.Children[0]
	}
	if b.Kind != Paragraph {
		return nil
	}
	return b
}

// Text returns a block's own lines as one. It is "" for no block.
func (b *Block) Text() string {
	if b == nil {
		return ""
	}
	return Join(b.Lines, " ")
}

// Walk yields some blocks, each before those that it holds.
func Walk(blocks []*Block) iter.Seq[*Block] {
	return func(yield func(*Block) bool) { walk(blocks, yield) }
}

func walk(blocks []*Block, yield func(*Block) bool) bool {
	for _, b := range blocks {
		if !yield(b) || !walk(b.Children, yield) {
			return false
		}
	}
	return true
}

// leaf returns a block that is just some lines.
func leaf(kind Kind, lines []Line) *Block {
	return &Block{Kind: kind, Span: spanOf(lines), Lines: lines}
}

// holder returns a block that begins at an offset, and ends with the last of its children.
func holder(kind Kind, opening source.Span, children []*Block) *Block {
	b := &Block{Kind: kind, Span: opening, Children: children}
	if len(children) > 0 {
		b.End = children[len(children)-1].End
	}
	return b
}
