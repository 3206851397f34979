package outline

import (
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
)

var (
	// "[text](a.md)", "<b>", "{#anchor}".
	linkMarkup = lazy.Regexp(`!?\[(?P<text>[^\]]*)\]\([^)]*\)|</?[a-z]+\b[^>]*>|\s*\{#[^}]*\}`)
	emphasis   = strings.NewReplacer("**", "", "`", "")
)

// Plain strips links, tags and emphasis from a line.
func Plain(text string) string {
	if strings.ContainsAny(text, "[<{") {
		text = linkMarkup().ReplaceAllString(text, "${text}")
	}
	return printable.OneLine(emphasis.Replace(text))
}

// Slug reduces text to its lower-case words, joined by hyphens.
func Slug(text string) string { return strings.Join(Words(text), "-") }

// Words returns the words of a text, in lower case.
func Words(text string) []string {
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	return strings.FieldsFunc(strings.ToLower(text), endsWord)
}
