package outline

// This file mends a parse for MDX, in which elements hold Markdown and indentation makes no code.

import (
	"path"
	"slices"
	"strings"
)

func isMDX(file string) bool { return strings.EqualFold(path.Ext(file), ".mdx") }

func (p *Page) asMDX(blocks []*Block) []*Block {
	var result []*Block
	for _, b := range blocks {
		isIndented := b.Kind == Code && b.Fence == "" && !strings.Contains(b.Text(), "<pre")
		b.Children = p.asMDX(b.Children)
		switch {
		case b.Kind == HTML:
			result = append(result, b.Children...)
		case isIndented:
			result = append(result, p.readEmbedded(elementParser, trimmed(b.Lines))...)
		default:
			result = append(result, b)
		}
	}
	return withMDXComments(result)
}

// withMDXComments makes one comment of the blocks from each "{/*" to its "*/}".
func withMDXComments(blocks []*Block) []*Block {
	var result []*Block
	closes := func(b *Block) bool { return strings.HasSuffix(b.Text(), "*/}") }
	for len(blocks) > 0 {
		b := blocks[0]
		if b.Kind != Paragraph || !strings.HasPrefix(b.Text(), "{/*") || strings.Contains(b.Text(), "*/} ") {
			result = append(result, b)
			blocks = blocks[1:]
			continue
		}
		last := slices.IndexFunc(blocks, closes)
		if last < 0 {
			return append(result, blocks...)
		}
		comment := &Block{Kind: Comment, Span: b.Span}
		comment.End = blocks[last].End
		result = append(result, comment)
		blocks = blocks[last+1:]
	}
	return result
}
