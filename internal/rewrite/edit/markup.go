package edit

import (
	"strings"

	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

func (e *Record) format() outline.Format { return outline.FormatOf(e.Path) }

// HeadingEnd returns the end of the heading at an offset, with any underline.
func (e *Record) HeadingEnd(at int) int {
	if b := e.Outline().At(at); b.Is(outline.Heading) {
		at = b.End
	}
	return source.LineEnd(e.File.Text, at)
}

// headerEnd returns the end of the text before the first section.
func (e *Record) headerEnd() int {
	end := e.Body.End
	for _, s := range e.Outline().Sections {
		if s.Start > e.Heading.Pos.Offset {
			end = s.Start
			break
		}
	}
	return len(strings.TrimRight(e.File.Text[:end], " \n"))
}

// sectionHeading writes a heading at the level of the record's own sections.
func (e *Record) sectionHeading(text string) string {
	level := 2
	if e.Shared {
		level = e.Outline().Sections[0].Level + 1
	}
	return e.format().Heading(level, text)
}

// paragraphEnd returns the end of the paragraph, list or table that a line ends in.
func (e *Record) paragraphEnd(lineEnd int) int {
	b := e.Outline().At(len(strings.TrimRight(e.File.Text[:lineEnd], " \t")) - 1)
	if b == nil {
		return lineEnd
	}
	for b.Parent != nil && b.Parent.Kind != outline.HTML {
		b = b.Parent
	}
	return source.LineEnd(e.File.Text, b.End)
}
