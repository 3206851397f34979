package outline

import (
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// markup is what could open a tag, a link, emphasis or a table cell, close a heading, or be an adrvet directive.
var markup = lazy.Regexp(`[<\\|*{\[\]]|&#?\w+;|\b_|_\b|~~|#$|adrvet:`)

var escapes = strings.NewReplacer(
	"<", "&lt;", "&", "&amp;",
	`\`, `\\`, "|", `\|`, "*", `\*`, "{", `\{`, "[", `\[`, "]", `\]`,
	"_", `\_`, "~", `\~`, "#", `\#`, ":", `\:`,
)

// Escape writes text on one line, so that it stays text in a heading or a table cell.
// Code in backticks stays code.
func Escape(text string) string {
	line := strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	return markup().ReplaceAllStringFunc(line, escapes.Replace)
}
