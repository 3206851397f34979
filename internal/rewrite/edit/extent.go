package edit

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Each candidate costs a parse, so a value with absurdly many possible ends is refused.
const maxCandidates = 100

// delimitedValue matches a value whose own marks show where it ends.
var delimitedValue = lazy.Regexp(`^(?:` +
	`"(?:[^"\\]|\\(?s:.))*"` + // "a \" b"
	`|'(?:[^']|'')*'` + // 'it''s'
	`|\*[\w-]+` + // *alias
	`|\[[^\]]*\]` + // [a, b]
	`|\{[^}]*\}` + // {a: b}
	`)`)

// valueEnds returns the places where a value may end, nearest first.
func (d *Data) valueEnds(v *node.Value) []int {
	start := v.Pos.Offset
	rest := d.File.Text[start:]
	var ends []int
	if v.Text != "" && strings.HasPrefix(rest, v.Text) {
		ends = append(ends, start+len(v.Text))
	}
	if written := delimitedValue().FindString(rest); written != "" {
		ends = append(ends, start+len(written))
	}
	return append(ends, d.lineEnds(v, v.Pos.Column)...)
}

// lineEnds returns the ends of the lines on which a value may end. It starts at the value's
// last part, and skips a line if the next is indented by more than depth.
func (d *Data) lineEnds(v *node.Value, depth int) []int {
	text := d.File.Text[:d.span.End]
	var ends []int
	for end := min(lastPart(v), len(text)); len(ends) < maxCandidates; end++ {
		end = source.LineEnd(text, end)
		nextLine, _, _ := strings.Cut(strings.TrimLeft(text[end:], "\n"), "\n")
		continues := len(leadingSpace(nextLine)) > depth && strings.TrimSpace(nextLine) != ""
		if !continues {
			ends = append(ends, end)
		}
		if end+1 >= len(text) {
			break
		}
	}
	return ends
}

func leadingSpace(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// lastPart returns the offset of the last thing written inside a value.
func lastPart(v *node.Value) int {
	last := v.Pos.Offset
	for _, item := range v.Items {
		last = max(last, lastPart(item))
	}
	for _, f := range v.Fields {
		last = max(last, f.Pos.Offset, lastPart(f.Value))
	}
	return last
}

// indent returns as many spaces as there are characters before offset on its line.
func (d *Data) indent(offset int) string {
	return strings.Repeat(" ", offset-source.LineBegin(d.File.Text, offset))
}
