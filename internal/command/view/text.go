package view

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/adrvet/adrvet/internal/base/printable"
)

// Clip cuts text to n characters.
func Clip(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return text
}

// Code makes a Markdown code span, in which no text is markup, a link or a mention.
func Code(text string) string {
	text = printable.Text(Clip(printable.OneLine(text), 400))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Width returns how many columns of a terminal a text fills: "決定" takes four.
func Width(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r): // an accent on the letter before
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
