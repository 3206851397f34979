package frozentext

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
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

// blocks reads a record's body, less the hidden spans. It goes by lines and not by the
// outline's blocks alone, so that no word escapes it: a block's title is frozen too.
func blocks(r *records.Record, hidden []source.Span) []block {
	page := r.Outline()
	masked := mask(r.File.Text[:r.Body.End], r.Body.Start, codeBlocks(page))
	blankHeadingMarks(masked, page)
	for _, span := range hidden {
		blank(masked, span.Start, span.End)
		dropCell(masked, span)
	}

	var b blockBuilder
	for _, text := range outline.Lines(string(masked), r.Body) {
		written := outline.Line{Start: text.Start, Text: r.File.Text[text.Start:text.End()]}.Trimmed()
		if written.Text != "" {
			b.read(text, page.At(written.End()-1), page)
		}
	}
	return b.blocks
}

func codeBlocks(page *outline.Page) source.Spans {
	var spans source.Spans
	for b := range page.All() {
		if b.Kind == outline.Code && page.Format != outline.TOML {
			spans = append(spans, b.Span)
		}
	}
	return spans
}

// blankHeadingMarks leaves the "Queue" of "## Queue ##", so that a heading may change its level.
func blankHeadingMarks(masked []byte, page *outline.Page) {
	for b := range page.All() {
		if b.Kind != outline.Heading {
			continue
		}
		title := b.Lines[0]
		for i := b.Start; i < min(b.End, len(masked)); i++ {
			if masked[i] == '#' && (i < title.Start || i >= title.End()) {
				masked[i] = ' '
			}
		}
	}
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

// A blockBuilder groups lines into blocks.
type blockBuilder struct {
	blocks []block
	in     *outline.Block // what holds the last line
	open   bool           // the last block may go on
	split  splitter
}

// read adds a masked line, which lies in a block of the page.
func (b *blockBuilder) read(text outline.Line, in *outline.Block, page *outline.Page) {
	if in != b.in {
		*b = blockBuilder{blocks: b.blocks, in: in}
	}
	l := line{offset: text.Start}
	switch {
	case in.Is(outline.Code):
		margin := page.Text[source.LineBegin(page.Text, in.Start):in.Start]
		l.words = codeWords(strings.TrimPrefix(text.Text, margin), in, text.Span())
	case in.Is(outline.Row) && text.Start <= in.Start:
		l.words = b.split.row(content(text))
	default:
		l.words = b.split.line(content(text))
	}
	if l.words == "" {
		return
	}
	if !b.open {
		b.blocks = append(b.blocks, nil)
		b.open = true
	}
	last := len(b.blocks) - 1
	b.blocks[last] = append(b.blocks[last], l)
}

// content returns a line without its bullet. Others may cite an item by its number, so that stays. "1)" is "1.".
func content(text outline.Line) string {
	rest, bulleted := outline.Content(text)
	bullet := strings.TrimLeft(text.Text[:rest.Start-text.Start], " \t>")
	if bulleted && unicode.IsDigit(rune(bullet[0])) {
		return strings.Replace(bullet, ")", ".", 1) + rest.Text
	}
	return rest.Text
}
