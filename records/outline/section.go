package outline

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/records/source"
)

const deepestHeading = 6

// A Section is a heading and the text down to the next heading of the same or a higher level.
type Section struct {
	source.Heading
	Title    Line     // the heading's text as it is written, with its markup
	Blocks   []*Block // those above its first subsection
	Parent   *Section
	Children []*Section
}

// Own returns the section's text above its first subsection.
func (s *Section) Own() source.Span {
	end := s.End
	if len(s.Children) > 0 {
		end = s.Children[0].Start
	}
	return source.Span{Start: min(s.Body, end), End: end}
}

// Content returns the section's text below its heading, with its subsections.
func (s *Section) Content() source.Span { return source.Span{Start: min(s.Body, s.End), End: s.End} }

// AllBlocks returns the blocks of the section and of its subsections, without the headings.
func (s *Section) AllBlocks() []*Block {
	blocks := slices.Clone(s.Blocks)
	for _, child := range s.Children {
		blocks = append(blocks, child.AllBlocks()...)
	}
	return blocks
}

// Preamble returns what lies above the first heading, as a section of level 0.
func (p *Page) Preamble() *Section {
	s := &Section{Heading: source.Heading{Span: p.Span, Body: p.Start}}
	if len(p.Sections) > 0 {
		s.End = p.Sections[0].Start
	}
	for _, b := range unwrapped(p.Blocks) {
		if b.Kind == Heading {
			break
		}
		s.Blocks = append(s.Blocks, b)
	}
	return s
}

// SectionAt returns the innermost section that holds an offset, or nil.
func (p *Page) SectionAt(offset int) *Section {
	next := sort.Search(len(p.Sections), func(i int) bool { return p.Sections[i].Start > offset })
	if next == 0 || offset >= p.Sections[next-1].End {
		return nil
	}
	return p.Sections[next-1]
}

// findSections groups the blocks under their headings. A heading in a quote or a list opens no section.
func (p *Page) findSections() []*Section {
	var all []*Section
	var open *Section
	for _, b := range unwrapped(p.Blocks) {
		if b.Kind != Heading {
			if open != nil {
				open.Blocks = append(open.Blocks, b)
			}
			continue
		}
		s := p.sectionOf(b)
		for open != nil && open.Level >= s.Level {
			open.End = s.Start
			open = open.Parent
		}
		if open != nil {
			s.Parent = open
			open.Children = append(open.Children, s)
		}
		all = append(all, s)
		open = s
	}
	return all
}

// sectionOf returns the section that a heading opens, as if it ran to the end of the page.
func (p *Page) sectionOf(heading *Block) *Section {
	s := &Section{Title: heading.Lines[0]}
	s.Span = source.Span{Start: heading.Start, End: p.End}
	s.Level = heading.Level
	s.Text = Plain(s.Title.Text)
	s.Body = min(heading.End+1, p.End)
	return s
}

// unwrapped returns some blocks, with what each piece of HTML holds in its place.
func unwrapped(blocks []*Block) []*Block {
	var result []*Block
	for _, b := range blocks {
		if b.Kind == HTML {
			result = append(result, b.Children...)
		} else {
			result = append(result, b)
		}
	}
	return result
}

// markedHeading reads "== Status ==" or "## Status", or returns nil.
// It also takes "##Status", as older renderers do, but not "#123" or "#hashtag".
func markedHeading(line Line) *Block {
	if !opensWithAny(line.Text, "#=") {
		return nil
	}
	afterMarks := strings.TrimLeft(line.Text, line.Text[:1])
	marks := line.Text[:len(line.Text)-len(afterMarks)]
	title := line.From(line.Start + len(marks)).Trimmed()
	if len(marks) > deepestHeading || title.Text == "" {
		return nil
	}
	isSpaced := opensWithAny(afterMarks, " \t")
	if !isSpaced && !unicode.IsUpper(rune(title.Text[0])) {
		return nil
	}
	title.Text = strings.TrimSuffix(title.Text, " "+marks)
	return &Block{Kind: Heading, Span: line.Span(), Lines: []Line{title}, Level: len(marks)}
}
