package outline

import (
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// OfData returns the outline of a TOML record or of frontmatter, given its text and its values.
// Each key of a string heads a section, whose text is that string read as Markdown.
//
// The text of each line is decoded, so an offset is not exact after an escape in its line.
func OfData(text string, values *node.Value) *Page {
	p := &Page{Span: source.Span{End: len(text)}, Text: text, Format: TOML}
	if values != nil {
		p.readValue(values)
	}
	p.finish()
	return p
}

const keyLevel = 2 // that of a page's sections

func (p *Page) readValue(v *node.Value) {
	for _, item := range v.Items {
		p.readValue(item)
	}
	for _, field := range v.Fields {
		if field.Value.Is(node.Scalar) {
			key := Line{Start: field.Pos.Offset, Text: field.Key}
			p.Blocks = append(p.Blocks, &Block{Kind: Heading, Span: key.Span(), Lines: []Line{key}, Level: keyLevel})
		}
		p.readValue(field.Value)
	}
	if v.Text == "" {
		return
	}
	for _, b := range p.readEmbedded(pageParser, p.locate(v)) {
		if b.Kind == Heading {
			b.Level += keyLevel
		}
		p.Blocks = append(p.Blocks, b)
	}
}

// locate returns the lines of a string.
// The file may spell it with escapes, so each is looked for by its plain beginning.
func (p *Page) locate(v *node.Value) []Line {
	const longestEscape = len(`\U0010FFFF`)
	offset := min(v.Pos.Offset, p.End)
	reach := min(offset+longestEscape*len(v.Text), p.End)
	var lines []Line
	for text := range strings.SplitSeq(v.Text, "\n") {
		plain := text[:strings.IndexAny(text+"\n", "\"\\\t\n")]
		line := Line{Start: offset, Text: text}
		if i := strings.Index(p.Text[offset:reach], plain); i >= 0 {
			line.Start += i
			offset = line.Start + len(plain)
		}
		lines = append(lines, line)
	}
	return lines
}
