package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
)

// OneLine joins the lines of text, for a cell or a label.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Clip cuts text to n characters.
func Clip(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return text
}

// Code makes a Markdown code span, in which no text is markup, a link or a mention.
func Code(text string) string {
	text = printable.Text(Clip(OneLine(text), 400))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
