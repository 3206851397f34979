// Package vocab matches a field's text against a closed list of values.
package vocab

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/outline"
)

// noteStart finds where a remark begins: "manual (see the runbook)", "manual - by review", "manual. We…".
var noteStart = lazy.Regexp(`[(\[,;:—–\n]|\s-+\s|\.(?:\s|$)|<!--`)

// Head returns a value without its markup, and without any note that follows
// it, as in "partial (the reader is done)".
func Head(text string) string {
	head, _ := split(text)
	return head
}

func split(text string) (head, note string) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") { // a link, or a value in brackets
		text = strings.TrimPrefix(outline.Plain(text), "[")
	}
	if m := noteStart().FindStringIndex(text); m != nil {
		text, note = text[:m[0]], text[m[0]:]
	}
	return strings.Trim(outline.Plain(text), "*_] "), note
}

// Match returns the value that text opens with, or "". Letter case and hyphens
// do not count. A list of several values matches none.
func Match(text string, values []string) string {
	head, note := split(text)
	rest := strings.TrimLeft(note, ",;")
	isList := rest != note && find(Head(rest), values) != "" // "enforced, manual"
	if isList {
		return ""
	}
	// A value may itself hold what looks like a note.
	if whole := find(text, values); whole != "" {
		return whole
	}
	return find(head, values)
}

// find prefers a value that differs only in letter case to one that differs in punctuation too.
func find(text string, values []string) string {
	for _, value := range values {
		if strings.EqualFold(value, text) {
			return value
		}
	}
	slug := outline.Slug(text)
	if slug == "" {
		return ""
	}
	for _, value := range values {
		if outline.Slug(value) == slug {
			return value
		}
	}
	return ""
}
