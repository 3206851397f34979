package find

import "strings"

// A block is a C# namespace or a Rust module that the cursor is in.
type block struct {
	name  string // in full
	depth int    // of the brackets around its contents
}

// blocks holds the open ones, the innermost last. The first is the file.
type blocks struct {
	open  []block
	depth int
}

// deepestBlock bounds the length of a block's full name. One that lies deeper is taken for its parent.
const deepestBlock = 50

func newBlocks() *blocks { return &blocks{open: []block{{}}} }

func (b *blocks) current() block { return b.open[len(b.open)-1] }

// within returns the full name of something in the current block.
func (b *blocks) within(separator, name string) string {
	return strings.TrimPrefix(b.current().name+separator+name, separator)
}

func (b *blocks) enter(name string) {
	if len(b.open) < deepestBlock {
		b.open = append(b.open, block{name: name, depth: b.depth})
	}
}

// pass moves past a byte of punctuation, and leaves the block that it closes.
func (b *blocks) pass(c *cursor) {
	b.depth = max(0, b.depth+bracketChange[c.code[c.pos]])
	c.pos++
	if b.depth < b.current().depth {
		b.open = b.open[:len(b.open)-1]
	}
}
