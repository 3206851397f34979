package markdown

import (
	"bytes"
	"strings"

	"github.com/adrg/frontmatter"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// Front locates a page's frontmatter.
type Front struct {
	source.Span     // between the fences
	Body        int // where the rest of the page begins
	TOML        bool
	Closed      bool
}

var (
	preamble = lazy.Regexp(`^(?:\s*<!--(?s:.*?)-->)*\s*`)
	keyLine  = lazy.Regexp(`^[\s{]*["']?[\pL$][^:=\n]{0,60}(:(\s|$)|":|=)`)
)

// Frontmatter finds the block that opens a page, after any comments.
func Frontmatter(text string) (Front, bool) {
	start := 0
	if text != "" && text[0] != '-' && text[0] != '#' {
		start = len(preamble().FindString(text))
	}
	open := source.LineEnd(text, start)
	fence := strings.TrimSpace(text[start:open])
	if fence != "---" && fence != "+++" || open == len(text) {
		return Front{}, false
	}
	front := Front{Span: source.Span{Start: open + 1, End: open + 1}, Body: open + 1, TOML: fence == "+++"}
	masked, hasKeys := mask(text, open+1, fence)
	measure := func(data []byte, _ any) error {
		front.End = front.Start + len(data)
		return nil
	}
	_, err := frontmatter.MustParse(bytes.NewReader(masked), nil, frontmatter.NewFormat(fence, fence, measure))
	if front.Closed = err == nil; front.Closed {
		front.Body = min(source.LineEnd(text, front.End)+1, len(text))
	}
	// A page may open with a horizontal rule.
	return front, hasKeys || front.Closed && strings.TrimSpace(text[front.Start:front.End]) == ""
}

// mask copies the block in a form that the frontmatter library cannot misread.
// That library takes an indented "---" for the end, does not know "...", and
// runs on through the page to any horizontal rule.
func mask(text string, start int, fence string) (masked []byte, hasKeys bool) {
	masked = []byte(fence + "\n")
	afterHeading := false
	for line := range all(text, start) {
		switch trimmed := strings.TrimRight(line.Text, " \t"); {
		case trimmed == fence, trimmed == "..." && fence == "---":
			return append(masked, fence...), hasKeys
		case trimmed == "":
		case trimmed[0] == '#':
			afterHeading = true // or a comment: the next line tells
		case (!hasKeys && !afterHeading || !strings.ContainsAny(trimmed[:1], " \t{")) && keyLine().MatchString(trimmed):
			hasKeys, afterHeading = true, false
		case afterHeading && !strings.ContainsAny(trimmed[:1], " \t-["), afterHeading && strings.HasPrefix(trimmed, "- **"):
			return masked, hasKeys
		}
		masked = append(append(masked, bytes.Repeat([]byte("x"), len(line.Text))...), '\n')
	}
	return masked, hasKeys
}
