// Package outline is the one reader of a page's structure: its headings, sections,
// paragraphs, lists, tables, code, comments and links, each with its byte span.
//
// Markdown is parsed by goldmark. AsciiDoc, reStructuredText and the strings of
// TOML each have a file here, and fill the same tree. What the structure means
// in a record is for the dialects to say.
package outline

import (
	"iter"
	"sort"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// MaxDepth is how many blocks may lie around another. A list in a list counts twice, for the list and its item.
const MaxDepth = 64

// A Page is the outline of a text, or of a part of one. It does not change once it is parsed.
type Page struct {
	source.Span        // the part of Text that was parsed
	Text        string // every offset is an index into it
	Format      Format

	Blocks   []*Block   // the outermost, in order
	Sections []*Section // of every level, in order

	// TooDeep is the first offset that lies more than MaxDepth blocks deep, or else 0.
	// What is nested there was read as plain text.
	TooDeep int

	isMDX  bool
	hidden source.Spans // fenced code and comments
}

// Read parses a file's text, less any frontmatter. A format that it does not know is read as Markdown.
func Read(file, text string) *Page {
	front, _ := Frontmatter(text)
	return ReadPart(file, text, source.Span{Start: front.Body, End: len(text)})
}

// ReadPart parses a part of a file's text.
func ReadPart(file, text string, part source.Span) *Page {
	return (&Page{Span: part, Text: text, Format: FormatOf(file), isMDX: isMDX(file)}).parse()
}

// Parse parses a part of a text that is no file.
func Parse(format Format, text string, part source.Span) *Page {
	return (&Page{Span: part, Text: text, Format: format}).parse()
}

func (p *Page) parse() *Page {
	switch p.Format {
	case Asciidoc:
		p.Blocks = readAsciidoc(Lines(p.Text, p.Span))
	case RST:
		p.Blocks = p.readRST()
	default:
		p.Blocks = p.readMarkdown()
	}
	if p.isMDX {
		p.Blocks = p.asMDX(p.Blocks)
	}
	p.finish()
	return p
}

// finish works out what follows from the blocks.
func (p *Page) finish() {
	for b := range p.All() {
		for _, child := range b.Children {
			child.Parent = b
		}
		if b.Kind == Comment || b.IsFenced() {
			p.hidden = append(p.hidden, b.Span)
		}
	}
	p.Sections = p.findSections()
}

func (p *Page) noteTooDeep(offset int) {
	if p.TooDeep == 0 {
		p.TooDeep = offset
	}
}

// All yields every block, each before those that it holds.
func (p *Page) All() iter.Seq[*Block] { return Walk(p.Blocks) }

// At returns the innermost block that holds an offset, or nil.
func (p *Page) At(offset int) *Block {
	var found *Block
	for blocks := p.Blocks; ; blocks = found.Children {
		i := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > offset })
		if i == len(blocks) || blocks[i].Start > offset {
			return found
		}
		found = blocks[i]
	}
}

// InFence reports whether an offset is in fenced code.
func (p *Page) InFence(offset int) bool { return p.At(offset).IsFenced() }

// Prose returns the lines of a part of the page as they are written, for what is read by
// its layout. Fenced code and comments leave blank lines. Indented code stays, since
// people indent a record's labels too.
func (p *Page) Prose(part source.Span) []Line {
	lines := Lines(p.Text, part)
	next := sort.Search(len(p.hidden), func(i int) bool { return p.hidden[i].End > part.Start })
	for i, line := range lines {
		for next < len(p.hidden) && p.hidden[next].End < line.Start {
			next++
		}
		if next < len(p.hidden) && p.hidden[next].Start < line.End() {
			lines[i] = line.From(min(p.hidden[next].End, line.End()))
		}
	}
	return lines
}

// ProseText returns the lines of [Page.Prose] as one text, less the comments within a line.
func (p *Page) ProseText(part source.Span) string {
	rest := Join(p.Prose(part), "\n")
	var text strings.Builder
	for {
		before, comment, _ := strings.Cut(rest, commentOpener)
		_, after, closed := strings.Cut(comment, commentCloser)
		if !closed {
			return strings.TrimSpace(text.String() + rest)
		}
		text.WriteString(before)
		rest = after
	}
}
