package outline

// This file reads reStructuredText as docutils does, as far as an outline needs.

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

var (
	// ".. note::", ".. code-block :: go", ".. |logo| image:: a.png".
	directive = pattern.New(`^\.\. +(?:\|[^|]+\| +)?(?P<name>[\w.+-]+(?::[\w.+-]+)*) ?::(?: +|$)`)

	// "- an item", "2. a step", "#. a step".
	rstItem = pattern.New(`^(?P<marker>[-*+•]|\(?(?:\d+|#)[.)])(?: +|$)`)

	// ":status: accepted", ":linenos:".
	rstField = pattern.New(`^:[^:\s][^:]*:(?: +|$)`)
)

// Directives whose content is not reStructuredText.
var (
	codeDirectives     = []string{"code", "code-block", "sourcecode"}
	verbatimDirectives = []string{"parsed-literal", "raw", "math", "graphviz", "mermaid", "uml", "doctest", "testcode"}
)

type rstReader struct {
	page   *Page
	styles []string // of the headings; the first to appear is level 1
	depth  int
}

func (p *Page) readRST() []*Block {
	lines := Lines(p.Text, p.Span)
	for i := range lines {
		lines[i].Text = strings.TrimRight(lines[i].Text, " \t")
	}
	r := rstReader{page: p}
	return r.readAll(lines)
}

// readAll reads lines that have lost the indentation of the blocks around them.
func (r *rstReader) readAll(lines []Line) []*Block {
	var blocks []*Block
	for len(lines) > 0 {
		read, length := r.read(lines)
		for _, b := range read {
			blocks = appendJoiningLists(blocks, b)
		}
		lines = lines[length:]
	}
	return blocks
}

func appendJoiningLists(blocks []*Block, b *Block) []*Block {
	if len(blocks) == 0 || b.Kind != List || blocks[len(blocks)-1].Kind != List {
		return append(blocks, b)
	}
	list := blocks[len(blocks)-1]
	list.Children = append(list.Children, b.Children...)
	list.End = b.End
	return blocks
}

// read reads whatever some lines open with, and returns how many it took.
func (r *rstReader) read(lines []Line) (blocks []*Block, length int) {
	line := lines[0]
	if line.Text == "" {
		return nil, 1
	}
	if line.Indent() > 0 {
		quoted := indented(lines)
		return []*Block{r.nest(Quote, line, dedented(quoted))}, len(quoted)
	}
	if heading, length := r.heading(lines); heading != nil {
		return []*Block{heading}, length
	}
	if IsRule(line.Text) {
		return []*Block{{Kind: Rule, Span: line.Span()}}, 1
	}
	if fence, language := cutFence(line.Text); fence == "```" { // docutils does not know it, but its meaning is plain
		code, length := delimited(lines, fence)
		code.Language = language
		return []*Block{code}, length
	}

	below := indented(lines[1:])
	if line.Text == ".." || strings.HasPrefix(line.Text, ".. ") {
		return r.explicit(line, below)
	}
	if m, ok := rstItem.Find(line.Text); ok {
		item := r.nest(Item, line, itemBody(line, m.End, below))
		item.Marker = m.Group("marker")
		return []*Block{holder(List, item.Span, []*Block{item})}, 1 + len(below)
	}
	return r.text(lines)
}

// nest reads the lines that a block holds.
func (r *rstReader) nest(kind Kind, opening Line, lines []Line) *Block {
	if r.depth == MaxDepth {
		r.page.noteTooDeep(opening.Start)
		return holder(kind, opening.Span(), paragraph(trimmed(lines)))
	}
	r.depth++
	defer func() { r.depth-- }()
	return holder(kind, opening.Span(), r.readAll(lines))
}

// heading reads a title with an underline, and perhaps an overline.
func (r *rstReader) heading(lines []Line) (heading *Block, length int) {
	hasOverline := IsRule(lines[0].Text) && len(lines) > 2 && lines[2].Text == lines[0].Text
	length = 2
	if hasOverline {
		length = 3
	}
	if len(lines) < length {
		return nil, 0
	}
	title, underline := lines[length-2].Trimmed(), lines[length-1].Text
	if title.Text == "" || IsRule(title.Text) || !underlines(underline, title.Text) {
		return nil, 0
	}
	style := strings.Repeat(underline[:1], length)
	if !slices.Contains(r.styles, style) {
		r.styles = append(r.styles, style)
	}
	level := slices.Index(r.styles, style) + 1
	return &Block{Kind: Heading, Span: spanOf(lines[:length]), Lines: []Line{title}, Level: level}, length
}

// underlines allows a short run only of the usual marks, since "..." may be text.
func underlines(line, title string) bool {
	return IsRule(line) && (len(line) > 3 || opensWithAny(line, "=-~") || len(line) >= utf8.RuneCountInString(title))
}

// explicit reads what opens with "..": a directive, a link's target, a footnote or a comment.
func (r *rstReader) explicit(line Line, below []Line) (blocks []*Block, length int) {
	isEmptyComment := line.Text == ".." && len(below) > 0 && below[0].Text == ""
	if isEmptyComment {
		below = nil
	}
	b := &Block{Kind: Comment, Span: spanOf(append([]Line{line}, below...))}
	m, isDirective := directive.Find(line.Text)
	name := strings.ToLower(m.Group("name"))
	switch {
	case slices.Contains(codeDirectives, name), slices.Contains(verbatimDirectives, name):
		b.Kind = Code
		b.Fence = line.Text[:m.End]
		argument, content := cutArgument(hanging(line, m.End, below))
		b.Lines = content
		if slices.Contains(codeDirectives, name) {
			b.Language = argument
		}
	case isDirective:
		b = r.nest(Quote, line, hanging(line, m.End, below))
	case opensWithAny(strings.TrimLeft(line.Text, ". "), "_["):
		b = r.nest(Quote, line, hanging(line, len(".."), below))
	}
	return []*Block{b}, 1 + len(below)
}

// cutArgument parts the lines of a directive into its argument and its content, and drops its options.
func cutArgument(lines []Line) (argument string, content []Line) {
	if lines[0].Text == "" && len(lines) > 1 && !rstField.Matches(lines[1].Text) {
		lines = lines[1:] // the argument may stand on the next line
	}
	content = lines[1:]
	for len(content) > 0 && (rstField.Matches(content[0].Text) || content[0].Indent() > 0) {
		content = content[1:]
	}
	return firstField(lines[0].Text), content
}

// text reads a paragraph, with the code that its closing "::" announces.
func (r *rstReader) text(lines []Line) (blocks []*Block, length int) {
	endsText := func(line Line) bool { return line.Text == "" || line.Indent() > 0 || cutsText(line) }
	length = 1 + countUntil(lines[1:], endsText)
	blocks = paragraph(lines[:length])
	code := indented(lines[length:])
	if !strings.HasSuffix(lines[length-1].Text, "::") || len(code) == 0 {
		return blocks, length
	}
	first := countUntil(code, func(line Line) bool { return line.Text != "" })
	b := leaf(Code, dedented(code[first:]))
	b.Fence = "::"
	return append(blocks, b), length + len(code)
}

// cutsText reports whether a line opens a block although the blank line above it is missing.
func cutsText(line Line) bool {
	return directive.Matches(line.Text) || strings.HasPrefix(line.Text, "- ") || strings.HasPrefix(line.Text, "```")
}

// indented returns the indented lines that some lines open with, and the blank ones between them.
func indented(lines []Line) []Line {
	end := countUntil(lines, func(line Line) bool { return line.Text != "" && line.Indent() == 0 })
	for end > 0 && lines[end-1].Text == "" {
		end--
	}
	return lines[:end]
}

// width returns the columns that some indentation takes. A tab counts as eight.
func width(indent string) int { return len(indent) + 7*strings.Count(indent, "\t") }

// marginOf returns the width of the indentation that some lines share.
func marginOf(lines []Line) int {
	margin := math.MaxInt
	for _, line := range lines {
		if line.Text != "" {
			margin = min(margin, width(line.Text[:line.Indent()]))
		}
	}
	return margin
}

// dedented returns some lines without the indentation that they share.
func dedented(lines []Line) []Line { return withoutMargin(lines, marginOf(lines)) }

func withoutMargin(lines []Line, margin int) []Line {
	result := make([]Line, len(lines))
	for i, line := range lines {
		left := margin
		for opensWithAny(line.Text, " \t") && width(line.Text[:1]) <= left {
			left -= width(line.Text[:1])
			line = line.From(line.Start + 1)
		}
		result[i] = line
	}
	return result
}

// hanging returns the rest of a line after a marker of some length, and the lines that are indented below it.
func hanging(line Line, marker int, below []Line) []Line {
	return append([]Line{line.From(line.Start + marker).Trimmed()}, dedented(below)...)
}

// itemBody is [hanging] for an item. Its first word sets its margin, so what lies further in is still indented.
func itemBody(line Line, marker int, below []Line) []Line {
	first := line.From(line.Start + marker)
	margin := marginOf(below)
	if first.Text != "" {
		margin = min(margin, marker)
	}
	return append([]Line{first}, withoutMargin(below, margin)...)
}
