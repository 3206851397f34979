package scan

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// nearDirective matches what other linters' habits make of the directive: "adrvet: ignore", "adrvet-disable-line".
var nearDirective = lazy.Regexp(`(?i)^adrvet(?:[ \t]*[:_-][ \t]*(?:ignore|disable|nolint|skip)| ignore\b)`)

func opensLikeWaiver(text string) bool {
	const name = "adrvet"
	return len(text) > len(name) && strings.EqualFold(text[:len(name)], name) && nearDirective().MatchString(text)
}

// MalformedWaivers returns where a comment opens as a waiver would, and is none.
func (f *File) MalformedWaivers() []token.Position {
	var found []token.Position
	for _, at := range f.marks {
		if !opensLikeWaiver(f.Text[at:]) || !endsInCommentOpener(f.Before(at, longestLeadIn)) || !f.isDirective(at) {
			continue
		}
		_, isWaiver := slices.BinarySearchFunc(f.Waivers(), at, func(w Waiver, at int) int { return w.Pos.Offset - at })
		if !isWaiver {
			found = append(found, f.Pos(at))
		}
	}
	return found
}
