// Package printable keeps text from a repository harmless in any output.
package printable

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text escapes whatever could move the cursor, start a line or reorder
// text, so that words from a record stay words on a terminal or in a CI log.
func Text(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\[`) // a command to a CI runner, anywhere in a line
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isUnsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// OneLine puts one space in place of each run of white space, line ends too, and none at either end.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func isUnsafe(r rune) bool {
	return r == utf8.RuneError || // invalid UTF-8
		unicode.IsControl(r) ||
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) // direction, line and paragraph marks
}
