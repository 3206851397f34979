package frozentext

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// maskable finds what says nothing of the decision: comments and link targets.
// It also matches code spans and URLs, so that nothing is found inside them. It is looser about links
// than the outline is, since a broken one may be repaired.
var maskable = pattern.New("(?P<code>``(?:[`\n]?[^`\n])+\n?``|`(?:\n?[^`\n])+\n?`)" + // `a * b`
	`|` + urlPattern +
	`|\$Id(?P<hidden>:[^$\n]*)\$` + // $Id: 3f2a $, which git fills in
	`|(?P<hidden><!--(?s:.*?)-->)` + // <!-- a comment -->
	`|(?m:^\.\. (?P<hidden>adrvet:ignore.*))` + // a comment of reStructuredText that is a waiver
	`|\](?P<hidden>\(\n?(?:[^()\n]|\n[^()\n]|\([^()\n]*\))*\n?\))` + // [text](target)
	`|(?m:^ {0,3}(?P<hidden>\[[^\]^\n]+\]:[ \t]*\n?[ \t]*\S+(?: +<!--[^>]*-->)?)` + // [label]: target
	`(?:[ \t]*$|[ \t]+["'(]))` + // with at most a title after it
	`|\b(?:href|src)=(?P<hidden>"[^"\n]*")` + // <a href="target">
	`|\b(?:link|xref):(?P<hidden>[^\s\[]+)\[`) // link:target[text]

// urlPattern matches "<https://example.com/a>", or the same bare, without the punctuation or emphasis after it.
const urlPattern = `<https?://[^\s<>]*>|https?://[^\s<>()\[\]|\x{2010}-\x{10FFFF}` + "`" + `]*[[:alnum:]/=#&%~+-]`

// destination matches what is in the brackets of a link, even a broken one. Anything else there is prose.
var destination = pattern.New(`^\([\s>]*(?:` +
	`<[^<>]*>|\S*` + // (a.md)
	`|[^,;:!?\n]+\.[A-Za-z]+(?:#\S*)?` + // (my notes.md), which no renderer shows as a link
	`)(?:[\s>]+(?:"[^"]*"|'[^']*'))?[\s>]*\)$`) // with a title after it

// isProse reports whether text only stands where a link's target would: "[1](but: never twice!)".
func isProse(text string) bool { return strings.HasPrefix(text, "(") && !destination.Matches(text) }

// The bytes that stand in masked text for marks that mean something.
const (
	literalStar       = '\x01' // a "*" that is no emphasis
	literalUnderscore = '\x02'
	codeStart         = '\x03' // the backticks around a code span
	codeEnd           = '\x04'
)

var standIns = strings.NewReplacer(string(literalStar), "*", string(literalUnderscore), "_")

// mask returns the text with comments and link targets blanked out, at the same
// offsets. It leaves alone what is before start, and the fenced code.
func mask(text string, start int, fences source.Spans) []byte {
	data := []byte(text)
	for _, fence := range fences {
		maskProse(data[start:fence.Start], text[start:fence.Start])
		start = fence.End
	}
	maskProse(data[start:], text[start:])
	return data
}

// maskProse masks data, which is a copy of text.
func maskProse(data []byte, text string) {
	for _, m := range maskable.FindAll(text) {
		if code, ok := m.GroupSpan("code"); ok {
			data[code.Start] = codeStart
			data[code.End-1] = codeEnd
		} else if hidden, ok := m.GroupSpan("hidden"); ok && !isProse(m.Group("hidden")) {
			blank(data, hidden.Start, hidden.End)
		}
	}
	keepLiteralMarks(data)
}

// blank turns a span into spaces, and keeps its line ends.
func blank(data []byte, start, end int) {
	for i := start; i < end && i < len(data); i++ {
		if data[i] != '\n' {
			data[i] = ' '
		}
	}
}
