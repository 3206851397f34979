package frozentext

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
)

// maskable finds what says nothing of the decision: comments and link targets.
// It also matches code spans, so that nothing is found inside them. Each branch
// has one group, which is the part to mask.
var maskable = lazy.Regexp("(?P<code>`(?:[^`\n]|\n[^`\n])+\n?`)" + // `a * b`
	`|(?P<url><https?://[^\s<>]*>|https?://[^\s<>()\[\]]*[^\s<>()\[\].,;:])` + // https://example.com
	`|(?P<comment><!--(?s:.*?)-->)` + // <!-- a comment -->
	`|(?m:^\.\. (?P<waiver>adrvet:ignore.*))` + // a comment of reStructuredText that is a waiver
	`|\](?P<target>\(\n?(?:[^()\n]|\n[^()\n]|\([^()\n]*\))*\n?\))` + // [text](target)
	`|(?m:^ {0,3}(?P<definition>\[[^\]^\n]+\]:[ \t]*\n?[ \t]*\S+))` + // [label]: target
	`|\b(?:href|src)=(?P<attribute>"[^"\n]*")` + // <a href="target">
	`|\b(?:link|xref):(?P<asciidoc>[^\s\[]+)\[`) // link:target[text]

// literalStar stands for a mark that is no emphasis, such as a "*" in a code span.
const literalStar = "\x01"

// mask returns the text with comments and link targets blanked out, at the same
// offsets. It leaves alone what is before start, and the fenced code.
func mask(text string, start int, fences markdown.Spans) []byte {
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
			copy(data[start:], strings.ReplaceAll(text[start:end], "*", literalStar))
		case "url":
			blank(data, start, end)
			data[start] = '@' // it may be repaired, but not removed
		default:
			blank(data, start, end)
		}
	}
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
