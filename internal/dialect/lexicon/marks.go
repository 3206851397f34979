package lexicon

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// Expressions for what may decorate a status or a label.
const (
	// Emoji matches one character of an emoji. Unicode counts "ℹ" as a letter, and "‼" as punctuation.
	Emoji = `[\p{So}\x{1F3FB}-\x{1F3FF}\x{FE0F}\x{200D}ℹ‼⁉↔⤴⤵]`

	// Shortcode matches an emoji that is spelt out, such as ":warning:".
	Shortcode = `:[a-z0-9_+-]+:`
)

var leadingEmoji = pattern.New(`^(?:(?:` + Emoji + `|` + Shortcode + ` )\s*)+`)

// WithoutEmoji returns "Status" for ":memo: Status". Only those that pass for words need to go.
func WithoutEmoji(name string) string {
	if !strings.HasPrefix(name, ":") && !strings.HasPrefix(name, "ℹ") {
		return name
	}
	return name[leadingEmoji.Length(name):]
}

// BreakSpaces puts ordinary spaces for no-break ones, one for each byte, so that offsets hold.
func BreakSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", "  "), "\u202f", "   ")
}
