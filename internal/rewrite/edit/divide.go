package edit

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Sections returns the sections of a record, but for that of its title.
func Sections(r *records.Record) []*outline.Section {
	all := r.Outline().Sections
	title := r.Heading.Pos.Offset
	return slices.DeleteFunc(slices.Clone(all), func(s *outline.Section) bool {
		isTitle := r.Heading.Text != "" && s.Start <= title && title < s.Body
		return isTitle || (s.Level == 1 && s == all[0])
	})
}

// A Part is a heading with the text below it, as far as the next heading of any level.
type Part struct {
	source.Heading
	Moves bool // it leaves the record

	parent *Part
	level  int // once the record is divided
}

// Divide cuts a Markdown record's sections into parts. The function moves is given the
// part around each section, or nil, and says whether that section leaves the record.
func Divide(r *records.Record, moves func(s *outline.Section, outer *Part) bool) []*Part {
	var parts []*Part
	partOf := map[*outline.Section]*Part{}
	for i, s := range Sections(r) {
		if i > 0 {
			parts[i-1].End = s.Start
		}
		part := &Part{Heading: s.Heading, parent: partOf[s.Parent]}
		part.Moves = moves(s, part.parent)
		part.level = part.newLevel()
		parts = append(parts, part)
		partOf[s] = part
	}
	return parts
}

// newLevel raises a part that has lost the section around it, so that it does not pass for part of another.
func (p *Part) newLevel() int {
	switch {
	case p.parent == nil:
		return p.Level
	case p.parent.Moves == p.Moves:
		return p.Level - (p.parent.Level - p.parent.level)
	}
	outer := p.parent
	for outer.Moves != p.Moves && outer.parent != nil {
		outer = outer.parent
	}
	if outer.Moves == p.Moves {
		return outer.level + 1
	}
	return outer.Level
}

// Opens reports whether a part goes another way than the section around it, or has none around it.
func (p *Part) Opens() bool { return p.parent == nil || p.parent.Moves != p.Moves }

// text returns the part with its heading at the new level.
func (p *Part) text(file *source.File) string {
	text := file.Text[p.Start:p.End]
	below, hasMarks := strings.CutPrefix(text, strings.Repeat("#", p.Level))
	if !hasMarks {
		return text // it is underlined
	}
	return strings.Repeat("#", p.level) + below
}

// Extract takes the parts that move out of the record, and returns their text.
// Each half keeps the definitions of the links that it uses.
func (e *Record) Extract(parts []*Part) string {
	var moved, kept strings.Builder
	for _, part := range parts {
		if part.Moves {
			moved.WriteString(part.text(e.File))
		} else {
			kept.WriteString(part.text(e.File))
		}
	}
	start := parts[0].Start
	head := e.File.Text[e.Body.Start:start]
	rest := strings.TrimRight(kept.String(), "\n") + "\n" + borrowedDefinitions(head+kept.String(), moved.String())
	e.Replace(source.Span{Start: start, End: e.Body.End}, rest)
	return strings.TrimRight(moved.String(), "\n") + "\n" + borrowedDefinitions(moved.String(), head+kept.String())
}

// borrowedDefinitions returns a paragraph of those definitions of links and
// footnotes in other that text uses and lacks, or "".
func borrowedDefinitions(text, other string) string {
	text = strings.ToLower(text)
	page := outline.Parse(outline.Markdown, other, source.Span{End: len(other)})
	var borrowed strings.Builder
	for _, line := range page.Prose(page.Span) {
		label, _, isDefinition := strings.Cut(strings.ToLower(line.Trimmed().Text), "]: ")
		isUsed := isDefinition && strings.HasPrefix(label, "[") && strings.Contains(text, label+"]")
		if isUsed && !strings.Contains(text, "\n"+label+"]:") {
			borrowed.WriteString(line.Text + "\n")
		}
	}
	if borrowed.Len() == 0 {
		return ""
	}
	return "\n" + borrowed.String()
}
