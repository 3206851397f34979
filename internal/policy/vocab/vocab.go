// Package vocab matches a field's text against a closed list of values.
package vocab

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
)

var noteStart = lazy.Regexp(`[(\[,;:—–\n]|\s-+\s|\.(?:\s|$)|<!--`)

// Head returns a value without its markup, and without any note that follows
// it, as in "partial (the reader is done)".
func Head(text string) string {
	head, _ := split(text)
	return head
}

func split(text string) (head, note string) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") {
		text = strings.TrimPrefix(markdown.Plain(text), "[")
	}
	if m := noteStart().FindStringIndex(text); m != nil {
		text, note = text[:m[0]], text[m[0]:]
	}
	return strings.Trim(markdown.Plain(text), "*_] "), note
}

// Match returns the value that text opens with, or "". Letter case and hyphens
// do not count. A list of several values matches none.
func Match(text string, values []string) string {
	head, note := split(text)
	if rest := strings.TrimLeft(note, ",;"); rest != note && find(Head(rest), values) != "" {
		return ""
	}
	if whole := find(text, values); whole != "" {
		return whole
	}
	return find(head, values)
}

func find(text string, values []string) string {
	i := slices.IndexFunc(values, func(v string) bool { return strings.EqualFold(v, text) })
	if slug := markdown.Slug(text); i < 0 && slug != "" {
		i = slices.IndexFunc(values, func(v string) bool { return markdown.Slug(v) == slug })
	}
	if i < 0 {
		return ""
	}
	return values[i]
}
