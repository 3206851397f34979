package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Block is a part of a page that adrvet writes, between two marks.
type Block string

// The blocks.
const (
	Table    Block = "index"
	Overview Block = "overview"
)

// Open returns the line above the block.
func (b Block) Open() string { return "<!-- adrvet:" + string(b) + " -->" }

// Close returns the line below the block.
func (b Block) Close() string { return "<!-- /adrvet:" + string(b) + " -->" }

// Find locates the lines between the marks. It reports whether the page has
// either mark, and fails if they are not a pair.
func (b Block) Find(page *source.File, o *outline.Page) (inside source.Span, marked bool, err error) {
	starts := marks(o, b.Open())
	ends := marks(o, b.Close())
	all := slices.Concat(starts, ends)
	if len(all) == 0 {
		return source.Span{}, false, nil
	}
	isPair := len(starts) == 1 && len(ends) == 1 && starts[0] < ends[0]
	if !isPair {
		const format = "%s: an %s needs one line %s and, further down, one line %s"
		return source.Span{}, true, fmt.Errorf(format, page.Pos(all[0]), b, b.Open(), b.Close())
	}
	return source.Span{Start: source.LineEnd(page.Text, starts[0]) + 1, End: ends[0]}, true, nil
}

// marks returns the offset of each line that is just the mark, outside code blocks.
func marks(page *outline.Page, mark string) []int {
	var found []int
	for _, line := range outline.Lines(page.Text, page.Span) {
		if text := line.Trimmed(); text.Text == mark && !page.InFence(text.Start) {
			found = append(found, line.Start)
		}
	}
	return found
}

// A Conflict is what git leaves where two branches changed the same lines.
type Conflict struct {
	source.Span               // from its first mark to its last, with the line end
	Sides       []source.Span // ours and theirs; nil if the marks are incomplete
}

// Conflicts finds the merge conflicts of a page, outside code blocks.
func Conflicts(page *outline.Page) []Conflict {
	var found []Conflict
	var open []outline.Line // the marks of a conflict that has not ended
	for _, line := range page.Prose(page.Span) {
		if !isConflictMark(line.Text) {
			continue
		}
		isUnderline := line.Text[0] == '=' && open == nil
		if !isUnderline {
			open = append(open, line)
		}
		if line.Text[0] == '>' {
			found = append(found, conflictOf(open, len(page.Text)))
			open = nil
		}
	}
	if open != nil {
		found = append(found, conflictOf(open, len(page.Text)))
	}
	return found
}

func conflictOf(marks []outline.Line, textEnd int) Conflict {
	last := marks[len(marks)-1]
	conflict := Conflict{Span: source.Span{Start: marks[0].Start, End: min(last.End()+1, textEnd)}}
	shape := ""
	for _, mark := range marks {
		shape += mark.Text[:1]
	}
	if shape == "<=>" || shape == "<|=>" { // the second has the text that both began from
		conflict.Sides = []source.Span{
			{Start: marks[0].End() + 1, End: marks[1].Start},
			{Start: marks[len(marks)-2].End() + 1, End: last.Start},
		}
	}
	return conflict
}

// withoutConflictMarks returns a page with a blank line for each mark, which would pass for an underline or a quote.
func withoutConflictMarks(page *outline.Page) *outline.Page {
	conflicts := Conflicts(page)
	if conflicts == nil {
		return page
	}
	text := []byte(page.Text)
	for _, conflict := range conflicts {
		for _, line := range outline.Lines(page.Text, conflict.Span) {
			if isConflictMark(line.Text) {
				copy(text[line.Start:], strings.Repeat(" ", len(line.Text)))
			}
		}
	}
	return outline.Parse(page.Format, string(text), page.Span)
}

// isConflictMark reports whether a line is like "<<<<<<< HEAD" or "=======".
func isConflictMark(line string) bool {
	mark, _, _ := strings.Cut(line, " ")
	return mark == "<<<<<<<" || mark == "|||||||" || line == "=======" || mark == ">>>>>>>"
}
