package outline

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
	// Comments and blank lines, such as a licence.
	preamble = lazy.Regexp(`^(?:\s*<!--(?s:.*?)-->)*\s*`)

	// `status: accepted`, `{"status":`, `status = "accepted"`.
	keyLine = lazy.Regexp(`^[\s{]*["']?[\pL$][^:=\n]{0,60}(:([\s\x{A0}]|$)|":|=)`)
)

// Frontmatter finds the block that opens a page, after any comments.
func Frontmatter(text string) (Front, bool) {
	start := 0
	if text != "" && text[0] != '-' && text[0] != '#' {
		start = len(preamble().FindString(text))
	}
	open := source.LineEnd(text, start)
	fence := strings.TrimSpace(text[start:open])
	isFence := fence == "---" || fence == "+++"
	if !isFence || open == len(text) {
		return Front{}, false
	}
	front := Front{Span: source.Span{Start: open + 1, End: open + 1}, Body: open + 1, TOML: fence == "+++"}
	masked, hasKeys := mask(text, open+1, fence)
	measure := func(data []byte, _ any) error {
		front.End = front.Start + len(data)
		return nil
	}
	_, err := frontmatter.MustParse(bytes.NewReader(masked), nil, frontmatter.NewFormat(fence, fence, measure))
	front.Closed = err == nil
	if front.Closed {
		front.Body = min(source.LineEnd(text, front.End)+1, len(text))
	}
	// A page may open with a horizontal rule.
	isEmptyBlock := front.Closed && strings.TrimSpace(text[front.Start:front.End]) == ""
	if !hasKeys && !isEmptyBlock {
		return Front{}, false
	}
	return front, true
}

// mask copies the block in a form that the frontmatter library cannot misread.
// That library takes an indented "---" for the end, does not know "...", and
// runs on through the page to any horizontal rule.
func mask(text string, start int, fence string) (masked []byte, hasKeys bool) {
	masked = []byte(fence + "\n")
	afterHeading := false
	for line := range strings.Lines(text[start:]) {
		line = strings.TrimSuffix(line, "\n")
		trimmed := strings.TrimRight(line, " \t")
		endsYAML := trimmed == "..." && fence == "---"
		mayBeFirstKey := !hasKeys && !afterHeading
		switch {
		case trimmed == fence || endsYAML:
			return append(masked, fence...), hasKeys
		case trimmed == "":
		case trimmed[0] == '#':
			afterHeading = true // or a comment: the next line tells
		case hasKeys && !afterHeading: // a key would tell nothing new
		case (mayBeFirstKey || !opensWithAny(trimmed, " \t{")) && keyLine().MatchString(trimmed):
			hasKeys = true
			afterHeading = false
		case afterHeading && isProse(trimmed):
			return masked, hasKeys
		}
		for range len(line) {
			masked = append(masked, 'x')
		}
		masked = append(masked, '\n')
	}
	return masked, hasKeys
}

// isProse reports whether a line that is no key cannot be YAML either: "We chose X", "- **Status**".
func isProse(line string) bool {
	return !opensWithAny(line, " \t-[") || strings.HasPrefix(line, "- **")
}
