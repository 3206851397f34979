package outline

// This file reads AsciiDoc as Asciidoctor does, as far as an outline needs.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

var (
	// "[source,go]", also where it opens a table's cell.
	attributeLine = pattern.New(`^(?:.*\ba\| *)?\[(?P<list>[\w.#%{,"'].*|)\]$`)

	// What stands before the bar of a cell that holds blocks: "a", "2+a", "text a".
	blockCell = pattern.New(`(?:^|[\s\d+*<^>])a$`)
	// A table with a column of such cells: `cols="1,2a"`.
	blockColumn = pattern.New(`cols=["']?[^="']*a\b`)
	// "* an item", "** within it", ". a step", "2. a step".
	asciidocItem = pattern.New(`^[ \t]*(?P<marker>-|\*{1,5}|\.{1,5}|\d+\.)[ \t]+`)
)

type asciidocReader struct {
	blocks []*Block
	lists  []*Block // those that are open, outermost first

	attributes      []Line // the lines above the next block
	style, language string // what they say of it
	defaultLanguage string

	inTable      bool
	inPlainTable bool // one in which a cell holds blocks only if it says so
	inPlainCell  bool
}

func readAsciidoc(lines []Line) []*Block {
	for i := range lines {
		lines[i].Text = strings.TrimRight(lines[i].Text, " \t")
	}
	var r asciidocReader
	for len(lines) > 0 {
		length := r.read(lines)
		r.followCells(lines[:length])
		lines = lines[length:]
	}
	return r.blocks
}

// followCells notes the sort of the last cell that some lines open.
func (r *asciidocReader) followCells(lines []Line) {
	for _, line := range lines {
		if bar := strings.LastIndexByte(line.Text, '|'); bar >= 0 && !strings.HasSuffix(line.Text[:bar], `\`) {
			r.inPlainCell = r.inPlainTable && !blockCell.Matches(line.Text[:bar])
		}
	}
}

// read reads whatever some lines open with, and returns how many it took.
func (r *asciidocReader) read(lines []Line) int {
	line := lines[0]
	isBlockTitle := len(line.Text) > 1 && line.Text[0] == '.' && !opensWithAny(line.Text[1:], ". \t")
	isLineComment := strings.HasPrefix(line.Text, "//") && !isDelimiter(line.Text)
	if m, ok := attributeLine.Find(line.Text); ok {
		r.readAttributes(line, m.Group("list"))
		return 1
	}
	switch {
	case line.Text == "" || line.Text == "+" || isBlockTitle:
		return 1
	case isLineComment && r.attributes != nil:
		return 1 // it lies within the block that the attributes have opened
	case isLineComment:
		r.add(&Block{Kind: Comment, Span: line.Span()})
		return 1
	}
	length := r.readBlock(lines)
	r.attributes = nil
	r.style = ""
	r.language = ""
	return length
}

// readAttributes reads "source,go", "#id,go" or "source,subs=none,language=go".
func (r *asciidocReader) readAttributes(line Line, list string) {
	r.attributes = append(r.attributes, line)
	for i, attribute := range strings.Split(list, ",") {
		name, value, isNamed := strings.Cut(attribute, "=")
		switch {
		case isNamed && strings.TrimSpace(name) == "language":
			r.language = strings.Trim(value, ` "'`)
		case !isNamed && i == 0:
			style := attribute[:strings.IndexAny(attribute+"#", "#.%")]
			r.style = cmp.Or(strings.Trim(style, ` "'`), r.style)
		case !isNamed && i == 1:
			r.language = strings.Trim(attribute, ` "'`)
		}
	}
}

func (r *asciidocReader) readBlock(lines []Line) int {
	line := lines[0]
	hasVerbatimStyle := slices.Contains([]string{"source", "listing", "literal", "pass", "comment"}, r.style)
	isVerbatim := opensWithAny(line.Text, "-./+") && (line.Text != "--" || hasVerbatimStyle)
	if fence, language := cutFence(line.Text); fence == "```" && !r.inPlainCell {
		r.language = cmp.Or(language, r.language)
		return r.readVerbatim(lines, fence)
	}
	if strings.HasPrefix(line.Text, "|===") {
		hasBlockColumn := slices.ContainsFunc(r.attributes, func(line Line) bool { return blockColumn.Matches(line.Text) })
		r.inPlainTable = !r.inTable && !hasBlockColumn
		r.inTable = !r.inTable
	}
	isVerse := r.style == "verse" && (line.Text == "--" || line.Text[0] == '_')
	switch {
	case isDelimiter(line.Text) && (isVerbatim || isVerse):
		return r.readVerbatim(lines, line.Text)
	case isDelimiter(line.Text) || IsRule(line.Text):
		r.add(&Block{Kind: Rule, Span: line.Span()})
		return 1
	case hasVerbatimStyle: // one paragraph needs no delimiters
		lines = lines[:countUntil(lines, Line.IsBlank)]
		r.addVerbatim(&Block{Span: spanOf(lines), Lines: lines, Fence: r.attributes[0].Text})
		return len(lines)
	}
	if heading, length := asciidocHeading(lines); heading != nil {
		r.add(heading)
		return length
	}
	return r.readText(lines)
}

// isDelimiter reports whether a line is the edge of a block: "----", "====", "--", "|===".
func isDelimiter(text string) bool {
	isRun := len(text) >= 4 && opensWithAny(text, "-./+=*_") && strings.Trim(text, text[:1]) == ""
	return isRun || text == "--" || strings.HasPrefix(text, "|===")
}

func (r *asciidocReader) readVerbatim(lines []Line, fence string) int {
	b, length := delimited(lines, fence)
	r.addVerbatim(b)
	return length
}

// delimited returns the code from the first of some lines to the next that is just a fence.
func delimited(lines []Line, fence string) (b *Block, length int) {
	inside := countUntil(lines[1:], func(line Line) bool { return line.Text == fence })
	length = min(inside+2, len(lines))
	b = &Block{Kind: Code, Span: spanOf(lines[:length]), Lines: lines[1 : 1+inside], Fence: fence}
	b.Unclosed = length < inside+2
	return b, length
}

func (r *asciidocReader) addVerbatim(b *Block) {
	if r.attributes != nil {
		b.Start = r.attributes[0].Start
	}
	b.Kind = Code
	isListing := b.Fence[0] == '-' || b.Fence[0] == '`'
	switch {
	case r.inPlainCell: // which shows the markup as it is
		b = &Block{Kind: Paragraph, Span: b.Span, Lines: slices.Concat(r.attributes, b.Lines)}
	case r.style == "comment" || b.Fence[0] == '/':
		b = &Block{Kind: Comment, Span: b.Span}
	case r.style == "source" || (r.style == "" && isListing):
		b.Language = cmp.Or(r.language, r.defaultLanguage)
	}
	r.add(b)
}

// asciidocHeading reads "== Status", or a title with an underline of about its length.
func asciidocHeading(lines []Line) (heading *Block, length int) {
	if b := markedHeading(lines[0]); b != nil {
		return b, 1
	}
	if len(lines) < 2 || !IsRule(lines[1].Text) || !strings.ContainsFunc(lines[0].Text, unicode.IsLetter) {
		return nil, 0
	}
	level := strings.IndexByte("=-~^+", lines[1].Text[0]) + 1
	excess := len(lines[1].Text) - utf8.RuneCountInString(lines[0].Text)
	isNearEnough := (-1 <= excess && excess <= 1) || !isDelimiter(lines[1].Text)
	if level == 0 || !isNearEnough {
		return nil, 0
	}
	return &Block{Kind: Heading, Span: spanOf(lines[:2]), Lines: lines[:1], Level: level}, 2
}

// readText reads a paragraph or an item.
func (r *asciidocReader) readText(lines []Line) int {
	endsText := func(line Line) bool {
		opensBlock := isDelimiter(line.Text) || strings.HasPrefix(line.Text, "```") || attributeLine.Matches(line.Text)
		opensText := markedHeading(line) != nil || asciidocItem.Matches(line.Text)
		isComment := strings.HasPrefix(line.Text, "//")
		return line.Text == "" || line.Text == "+" || opensBlock || opensText || isComment
	}
	lines = lines[:1+countUntil(lines[1:], endsText)]
	for _, line := range lines {
		if language, ok := strings.CutPrefix(line.Text, ":source-language:"); ok {
			r.defaultLanguage = strings.TrimSpace(language)
		}
	}
	text := trimmed(slices.Clone(lines))
	if m, ok := asciidocItem.Find(lines[0].Text); ok {
		item := &Block{Kind: Item, Span: spanOf(text), Marker: m.Group("marker")}
		text[0] = lines[0].From(lines[0].Start + m.End)
		item.Children = paragraph(text)
		r.addItem(item)
	} else if lines[0].Indent() > 0 {
		r.add(leaf(Code, lines))
	} else {
		r.add(paragraph(text)...)
	}
	return len(lines)
}

func (r *asciidocReader) add(blocks ...*Block) {
	r.blocks = append(r.blocks, blocks...)
	r.lists = nil
}

// addItem adds an item to the open list that has its sort of marker, or else to a new list within the last item.
func (r *asciidocReader) addItem(item *Block) {
	sortOf := func(b *Block) string { return strings.TrimLeft(b.Marker, "0123456789") }
	depth := slices.IndexFunc(r.lists, func(list *Block) bool { return sortOf(list.Children[0]) == sortOf(item) })
	if depth < 0 {
		list := &Block{Kind: List, Span: item.Span}
		if depth = len(r.lists); depth == 0 {
			r.add(list)
		} else {
			outer := lastChild(r.lists[depth-1])
			outer.Children = append(outer.Children, list)
		}
		r.lists = append(r.lists, list)
	}
	r.lists = r.lists[:depth+1]
	r.lists[depth].Children = append(r.lists[depth].Children, item)
	for _, list := range r.lists {
		list.End = item.End
		lastChild(list).End = item.End
	}
}

func lastChild(b *Block) *Block { return b.Children[len(b.Children)-1] }
