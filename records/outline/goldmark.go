package outline

// This file sets goldmark up: CommonMark's blocks, a limit on depth, and two habits of other renderers.

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// Neither reads inline markup, which is most of the cost of a parse. links.go does that, where it is needed.
var (
	pageParser    = newParser(false)
	elementParser = newParser(true) // for the text within an element of HTML
)

func newParser(inElement bool) parser.Parser {
	const aboveParagraphs = 950
	parsers := append(parser.DefaultBlockParsers(),
		util.Prioritized(unspacedHeading{parser.NewATXHeadingParser()}, aboveParagraphs),
		util.Prioritized(aside{parser.NewBlockquoteParser()}, aboveParagraphs),
	)
	for i, p := range parsers {
		parsers[i].Value = watched{BlockParser: p.Value.(parser.BlockParser), inElement: inElement}
	}
	return parser.NewParser(parser.WithBlockParsers(parsers...))
}

// notes is what a parse saw, and goldmark's tree does not keep.
type notes struct {
	text    string
	ends    map[ast.Node]int            // of a closing fence, or a heading's underline
	lines   map[ast.Node]gtext.Segments // of each paragraph
	padding map[ast.Node]int            // the columns of a split tab, which goldmark counts in a node's position
	tooDeep int
}

var notesKey = parser.NewContextKey()

func notesOf(pc parser.Context) *notes { return pc.Get(notesKey).(*notes) }

func parse(using parser.Parser, text string) (ast.Node, *notes) {
	n := &notes{
		text:    text,
		ends:    map[ast.Node]int{},
		lines:   map[ast.Node]gtext.Segments{},
		padding: map[ast.Node]int{},
	}
	pc := parser.NewContext()
	pc.Set(notesKey, n)
	return using.Parse(gtext.NewReader([]byte(text)), parser.WithContext(pc)), n
}

// A watched parser takes notes, and opens nothing past MaxDepth, where a parse would take quadratic time.
type watched struct {
	parser.BlockParser
	inElement bool
}

func (w watched) Open(parent ast.Node, reader gtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	n := notesOf(pc)
	number, rest := reader.Position()
	node, state := w.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	isTooDeep := state&parser.HasChildren != 0 && node.Kind() != ast.KindListItem && depthOf(parent) >= MaxDepth
	if isTooDeep && n.tooDeep == 0 {
		n.tooDeep = rest.Start
	}
	isUnderline := state&parser.RequireParagraph != 0
	if isTooDeep || (w.inElement && (isElement(node) || isUnderline)) {
		reader.SetPosition(number, rest)
		return nil, parser.NoChildren
	}
	if isUnderline {
		n.ends[node] = source.LineEnd(n.text, rest.Start)
	}
	if rest.Padding > 0 {
		n.padding[node] = rest.Padding
	}
	return node, state
}

func (w watched) Continue(node ast.Node, reader gtext.Reader, pc parser.Context) parser.State {
	_, rest := reader.Position()
	state := w.BlockParser.Continue(node, reader, pc)
	if state&parser.Close != 0 && node.Kind() == ast.KindFencedCodeBlock {
		n := notesOf(pc)
		n.ends[node] = source.LineEnd(n.text, rest.Start)
	}
	return state
}

// Close takes a paragraph's lines out of the tree, or goldmark would spend a third of a parse
// looking in them for inline markup. For the rest it does nothing, since that only serves a renderer.
func (w watched) Close(node ast.Node, reader gtext.Reader, pc parser.Context) {
	switch node.Kind() {
	case ast.KindParagraph:
		notesOf(pc).lines[node] = *node.Lines()
		node.Lines().Clear()
	case ast.KindCodeBlock, ast.KindFencedCodeBlock:
		w.BlockParser.Close(node, reader, pc)
	}
}

func depthOf(node ast.Node) int {
	depth := 0
	for ; node.Parent() != nil; node = node.Parent() {
		depth++
	}
	return depth
}

// isElement reports whether a node is HTML such as <div>, which runs to the next blank line.
func isElement(node ast.Node) bool {
	html, ok := node.(*ast.HTMLBlock)
	return ok && html.HTMLBlockType >= ast.HTMLBlockType6
}

// unspacedHeading reads "##Status".
type unspacedHeading struct{ parser.BlockParser }

func (unspacedHeading) Open(_ ast.Node, reader gtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	text, rest := reader.PeekLine()
	b := markedHeading(Line{Start: rest.Start - rest.Padding, Text: string(text)}.Trimmed())
	if b == nil {
		return nil, parser.NoChildren
	}
	node := ast.NewHeading(b.Level)
	node.Lines().Append(gtext.NewSegment(b.Lines[0].Start, b.Lines[0].End()))
	return node, parser.NoChildren
}

// An aside is an admonition or a tab of MkDocs, or a footnote. What is indented below it is not code.
type aside struct{ parser.BlockParser }

// `!!! note "Why"`, "??? tip", `=== "Go"`, "[^1]:".
var asideOpener = lazy.Regexp(`^ *(?:(?:!!!|\?\?\?\+?) +\w.*|=== +".*|\[\^[^\]\s]+\]:)`)

func (aside) Trigger() []byte { return []byte("!?=[") }

func (aside) Open(_ ast.Node, reader gtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	text, _ := reader.PeekLine()
	opener := asideOpener().Find(text)
	if opener == nil {
		return nil, parser.NoChildren
	}
	reader.Advance(len(opener))
	return ast.NewBlockquote(), parser.HasChildren
}

func (aside) Continue(_ ast.Node, reader gtext.Reader, _ parser.Context) parser.State {
	const indent = 4
	text, _ := reader.PeekLine()
	if util.IsBlank(text) {
		return parser.Continue | parser.HasChildren
	}
	length, padding := util.IndentPosition(text, reader.LineOffset(), indent)
	if length < 0 {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(length, padding)
	return parser.Continue | parser.HasChildren
}
