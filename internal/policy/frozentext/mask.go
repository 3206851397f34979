package frozentext

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// maskable finds what says nothing of the decision: comments and link targets.
// It also matches code spans and URLs, so that nothing is found inside them. Each branch
// has one group, which is the part to mask.
var maskable = lazy.Regexp("(?P<code>``(?:[`\n]?[^`\n])+\n?``|`(?:\n?[^`\n])+\n?`)" + // `a * b`
	`|(?P<url>` + urlPattern + `)` +
	`|\$Id(?P<keyword>:[^$\n]*)\$` + // $Id: 3f2a $, which git fills in
	`|(?P<comment><!--(?s:.*?)-->)` + // <!-- a comment -->
	`|(?m:^\.\. (?P<waiver>adrvet:ignore.*))` + // a comment of reStructuredText that is a waiver
	`|\](?P<target>\(\n?(?:[^()\n]|\n[^()\n]|\([^()\n]*\))*\n?\))` + // [text](target)
	`|(?m:^ {0,3}(?P<definition>\[[^\]^\n]+\]:[ \t]*\n?[ \t]*\S+))` + // [label]: target
	`|\b(?:href|src)=(?P<attribute>"[^"\n]*")` + // <a href="target">
	`|\b(?:link|xref):(?P<asciidoc>[^\s\[]+)\[`) // link:target[text]

// urlPattern matches "<https://example.com/a>", or the same bare, without the punctuation or emphasis after it.
const urlPattern = `<https?://[^\s<>]*>|https?://[^\s<>()\[\]|\x{2010}-\x{10FFFF}` + "`" + `]*[[:alnum:]/=#&%~+-]`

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
	for _, match := range maskable().FindAllStringSubmatchIndex(text, -1) {
		group, start, end := matchedGroup(match)
		switch group {
		case "code":
			data[start] = codeStart
			data[end-1] = codeEnd
		case "url":
			// It is text that a reader sees.
		default:
			blank(data, start, end)
		}
	}
	keepLiteralMarks(data)
}

// matchedGroup returns the one group of maskable that took part in a match.
func matchedGroup(match []int) (name string, start, end int) {
	group := 1
	for match[2*group] < 0 {
		group++
	}
	return maskable().SubexpNames()[group], match[2*group], match[2*group+1]
}

// blank turns a span into spaces, and keeps its line ends.
func blank(data []byte, start, end int) {
	for i := start; i < end && i < len(data); i++ {
		if data[i] != '\n' {
			data[i] = ' '
		}
	}
}
