package alternative

import (
	"strings"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

type section struct{ *outline.Section }

// title returns the heading without its number, markup or comment.
func (s section) title() string {
	text, _, _ := strings.Cut(s.Title.Text, "<!--")
	_, title := records.SplitHeading(outline.Plain(text))
	return title
}

// holds reports whether a later section is nested in this one.
func (s section) holds(later section) bool { return later.Start < s.End }

// prose returns the lines of some blocks, less code and what a template put there.
func prose(blocks ...*outline.Block) string {
	var kept []string
	for b := range outline.Walk(blocks) {
		for _, line := range b.Lines {
			if !b.IsFenced() && !isPlaceholder(line.Text) {
				kept = append(kept, line.Text)
			}
		}
	}
	return strings.Join(kept, "\n")
}
