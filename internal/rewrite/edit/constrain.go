package edit

import (
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Constrain appends a block of constraints. It has a dated heading of its own, so that an amendment of
// the section above does not end it.
func (e *Record) Constrain(date string, lines []string) {
	block := e.format().Code("adrvet", lines...)
	if e.format() == outline.TOML {
		e.appendText("[[adrvet]]\nconstraints = '''\n" + block + "\n'''")
		return
	}
	title := "Checked by adrvet (" + date + ")"
	sections := e.Outline().Sections
	if len(sections) > 0 && sections[len(sections)-1].Text == title {
		e.appendText(block)
		return
	}
	e.appendText(e.closingHeading(title) + "\n\n" + block)
}

// closingHeading writes a heading that ends the record's last section, whatever level its sections have.
func (e *Record) closingHeading(title string) string {
	sections := e.Outline().Sections
	if len(sections) < 2 {
		return e.sectionHeading(title)
	}
	last := sections[len(sections)-1]
	for last.Parent != nil && last.Parent != sections[0] {
		last = last.Parent
	}
	if e.format() != outline.RST {
		return e.format().Heading(last.Level, title)
	}
	// There the level is in the choice of adornment.
	text := e.File.Text
	end := e.HeadingEnd(last.Start)
	underline := text[source.LineBegin(text, end-1):end]
	rule := strings.Repeat(underline[:1], utf8.RuneCountInString(title))
	if strings.HasPrefix(text[last.Start:], strings.TrimSpace(underline)) {
		return rule + "\n" + title + "\n" + rule
	}
	return title + "\n" + rule
}
