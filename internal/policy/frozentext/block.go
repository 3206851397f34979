package frozentext

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A line is the words of one line of a body, each followed by a space.
type line struct {
	words  string
	offset int
}

// A block is a paragraph, a list item, a heading, a table row or a fenced
// example. Reflowing the text changes its lines, but not its words.
type block []line

func (b block) words() string {
	var all strings.Builder
	for _, l := range b {
		all.WriteString(l.words)
	}
	return all.String()
}

// lineAt returns the offset of the line that holds byte n of the words, or otherwise if they are too short.
func (b block) lineAt(n, otherwise int) int {
	for _, l := range b {
		if n < len(l.words) {
			return l.offset
		}
		n -= len(l.words)
	}
	return otherwise
}

// breaksAt reports whether byte n of the words is at the edge of a line.
func (b block) breaksAt(n int) bool { return n == 0 || b.lineAt(n, -1) != b.lineAt(n-1, -1) }

// blocks reads a record's body, less the hidden spans.
func blocks(r *records.Record, hidden []source.Span) []block {
	text := r.File.Text[:r.Body.End]
	fences := codeBlocks(r)
	masked := mask(text, r.Body.Start, fences)
	for _, span := range hidden {
		blank(masked, span.Start, span.End)
		dropCell(masked, span)
	}

	var b blockBuilder
	offset := r.Body.Start
	for raw := range strings.Lines(string(masked[offset:])) {
		if fence, fenced := fences.At(offset); fenced {
			code := strings.TrimPrefix(raw, indentation(text[fence.Start:]))
			atEdge := offset == fence.Start || offset+len(raw) >= fence.End
			b.add(line{words: codeWords(code, atEdge), offset: offset}, offset == fence.Start)
		} else if strings.TrimSpace(text[offset:offset+len(raw)]) == "" {
			b.endParagraph() // a line that only the mask left blank does not end a block
		} else {
			next := min(offset+len(raw), len(text))
			b.inTable = b.inTable || isDivider(text[next:source.LineEnd(text, next)])
			b.addProse(raw, offset)
		}
		offset += len(raw)
	}
	return b.blocks
}

// dropCell takes out of its row a table cell that hiding a span has emptied, so that a mutable column may come or go.
func dropCell(masked []byte, hidden source.Span) {
	if hidden.End > len(masked) {
		return
	}
	before := bytes.TrimRight(masked[:hidden.Start], " ")
	after := bytes.TrimLeft(masked[hidden.End:], " ")
	if bytes.HasSuffix(before, []byte("|")) && bytes.HasPrefix(after, []byte("|")) {
		after[0] = ' '
	}
}

func indentation(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

// A blockBuilder groups lines into blocks.
type blockBuilder struct {
	blocks  []block
	open    bool // the last block may go on
	inTable bool
	split   splitter
}

func (b *blockBuilder) endParagraph() {
	b.end()
	b.inTable = false
	b.split = splitter{}
}

func (b *blockBuilder) end() { b.open = false }

// add adds a line, unless it has no words.
func (b *blockBuilder) add(l line, startsBlock bool) {
	if l.words == "" {
		return
	}
	if startsBlock || !b.open {
		b.blocks = append(b.blocks, nil)
	}
	last := len(b.blocks) - 1
	b.blocks[last] = append(b.blocks[last], l)
	b.open = true
}

func (b *blockBuilder) addProse(raw string, offset int) {
	content, bulleted := outline.Content(outline.Line{Text: strings.TrimRight(raw, " \t\n")})
	text := content.Text
	bullet := strings.TrimLeft(raw[:content.Start], " \t>")
	if bulleted && unicode.IsDigit(rune(bullet[0])) {
		// Others may cite an item by its number, so that counts. "1)" is "1.".
		text = strings.Replace(bullet, ")", ".", 1) + text
	}
	l := line{offset: offset}
	isRow := strings.HasPrefix(text, "|") || (b.inTable && strings.Contains(text, "|"))
	if isRow && !b.split.inCode {
		l.words = b.split.row(text)
	} else {
		l.words = b.split.line(text)
	}
	headingOrRow := strings.HasPrefix(text, "#") || isRow
	b.add(l, bulleted || headingOrRow)
	if headingOrRow && l.words != "" {
		b.end()
	}
}
