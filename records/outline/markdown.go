package outline

// This file turns goldmark's tree into blocks. goldmark.go sets the parser up.

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"

	"github.com/adrvet/adrvet/records/source"
)

const (
	commentOpener = "<!--"
	commentCloser = "-->"
)

func (p *Page) readMarkdown() []*Block {
	inPage := func(offset int) int { return p.Start + offset }
	return p.convert(pageParser, p.Text[p.Start:p.End], inPage)
}

// readEmbedded reads some lines as Markdown of their own, wherever in the page each of them is.
func (p *Page) readEmbedded(using parser.Parser, lines []Line) []*Block {
	starts := make([]int, len(lines)) // in the joined text
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1].Text) + len("\n")
	}
	inPage := func(offset int) int {
		i := sort.SearchInts(starts, offset+1) - 1
		return min(lines[i].Start+offset-starts[i], p.End)
	}
	return p.convert(using, Join(lines, "\n"), inPage)
}

// convert parses a text, given the way to find each of its offsets in the page.
func (p *Page) convert(using parser.Parser, text string, inPage func(int) int) []*Block {
	root, notes := parse(using, text)
	if notes.tooDeep > 0 {
		p.noteTooDeep(inPage(notes.tooDeep))
	}
	c := converter{page: p, text: text, inPage: inPage, notes: notes}
	return c.children(root)
}

// A converter makes blocks of the nodes of one parse.
type converter struct {
	page   *Page
	text   string
	inPage func(int) int
	notes  *notes
}

func (c converter) children(parent ast.Node) []*Block {
	var blocks []*Block
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		blocks = append(blocks, c.blocks(n)...)
	}
	return blocks
}

func (c converter) blocks(n ast.Node) []*Block {
	switch n := n.(type) {
	case *ast.Paragraph:
		return c.paragraph(n)
	case *ast.Heading:
		if _, isUnderline := c.notes.ends[n]; isUnderline || n.Lines().Len() == 0 {
			return nil
		}
		return []*Block{{Kind: Heading, Span: c.opening(n).Span(), Lines: trimmed(c.lines(n.Lines())), Level: n.Level}}
	case *ast.FencedCodeBlock:
		return []*Block{c.fencedCode(n)}
	case *ast.CodeBlock:
		return []*Block{leaf(Code, c.lines(n.Lines()))}
	case *ast.HTMLBlock:
		return c.html(n)
	case *ast.ThematicBreak:
		return []*Block{{Kind: Rule, Span: c.opening(n).Span()}}
	case *ast.List:
		return []*Block{holder(List, c.opening(n).Span(), c.children(n))}
	case *ast.ListItem:
		item := holder(Item, c.opening(n).Span(), c.children(n))
		item.Marker = firstField(c.opening(n).Text)
		return []*Block{item}
	}
	return []*Block{holder(Quote, c.opening(n).Span(), c.children(n))}
}

// opening returns the line that a node opens on, from the node's first mark.
func (c converter) opening(n ast.Node) Line {
	start := n.Pos() - c.notes.padding[n]
	return c.line(gtext.NewSegment(start, source.LineEnd(c.text, start)))
}

func (c converter) line(s gtext.Segment) Line {
	return Line{Start: c.inPage(s.Start), Text: strings.TrimSuffix(c.text[s.Start:s.Stop], "\n")}
}

func (c converter) lines(segments *gtext.Segments) []Line {
	lines := make([]Line, segments.Len())
	for i := range lines {
		lines[i] = c.line(segments.At(i))
	}
	return lines
}

// paragraph returns some text, which is a heading if it is one line with an underline.
func (c converter) paragraph(n *ast.Paragraph) []*Block {
	segments := c.notes.lines[n]
	lines := trimmed(c.lines(&segments))
	underline, isHeading := n.NextSibling().(*ast.Heading)
	end, isUnderline := c.notes.ends[underline]
	if !isHeading || !isUnderline {
		return paragraph(lines)
	}
	span := source.Span{Start: lines[0].Start, End: c.inPage(end)}
	if len(lines) == 1 && !opensTable(lines) {
		return []*Block{{Kind: Heading, Span: span, Lines: lines, Level: underline.Level}}
	}
	// Whoever writes "---" right below several lines means a rule.
	span.Start = lines[len(lines)-1].End() + 1
	return append(paragraph(lines), &Block{Kind: Rule, Span: span})
}

func (c converter) fencedCode(n *ast.FencedCodeBlock) *Block {
	opening := c.opening(n)
	b := &Block{Kind: Code, Span: opening.Span(), Lines: c.lines(n.Lines())}
	b.Fence, b.Language = cutFence(opening.Text)
	if end, isClosed := c.notes.ends[n]; isClosed {
		b.End = c.inPage(end)
		return b
	}
	if len(b.Lines) > 0 {
		b.End = spanOf(b.Lines).End
	}
	b.Unclosed = n.Parent().Kind() == ast.KindDocument // a quote or an item ends its code
	return b
}

// cutFence reads "```go", "~~~ {.go}" or "```go title=x". The fence is "" for any other line.
func cutFence(line string) (fence, language string) {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info := strings.TrimLeft(line, line[:1])
	fence = line[:len(line)-len(info)]
	info = strings.TrimLeftFunc(info, func(r rune) bool { return unicode.IsSpace(r) || r == '{' || r == '.' })
	isInName := func(r rune) bool { return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return fence, strings.TrimSuffix(info, strings.TrimLeftFunc(info, isInName))
}

func (c converter) html(n *ast.HTMLBlock) []*Block {
	lines := trimmed(c.lines(n.Lines()))
	if n.HasClosure() {
		lines = append(lines, c.line(n.ClosureLine).Trimmed())
	}
	opensPre := func(line Line) bool { return strings.Contains(line.Text, "<pre") }
	switch {
	case n.HTMLBlockType == ast.HTMLBlockType2:
		return comment(lines)
	case !isElement(n) || slices.ContainsFunc(lines, opensPre):
		return []*Block{leaf(Code, lines)}
	}
	return []*Block{{Kind: HTML, Span: spanOf(lines), Children: c.page.readEmbedded(elementParser, lines)}}
}

// comment returns an HTML comment, and any text that follows it on its last line.
func comment(lines []Line) []*Block {
	b := &Block{Kind: Comment, Span: spanOf(lines)}
	last := lines[len(lines)-1]
	_, rest, _ := strings.Cut(last.Text, commentCloser)
	after := last.From(last.End() - len(rest)).Trimmed()
	if after.Text == "" {
		return []*Block{b}
	}
	b.End -= len(rest)
	return []*Block{b, leaf(Paragraph, []Line{after})}
}

func firstField(text string) string {
	for field := range strings.FieldsSeq(text) {
		return field
	}
	return ""
}
