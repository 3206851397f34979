package constraint

// This file finds the blocks that would enforce nothing, because their fence is mistyped.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// resemblesLanguage reports whether a fence's language is ours or nearly: "ADRvet", "adrvte", "adr-vet".
func resemblesLanguage(name string) bool {
	startsAlike := strings.HasPrefix(name, "a") || strings.HasPrefix(name, "A")
	return startsAlike && suggest.Nearest(name, []string{language}) != ""
}

// hasSimilarFence reports whether a fence's language resembles ours. It reads only the word after each mark.
func hasSimilarFence(text, mark string) bool {
	for {
		_, after, found := strings.Cut(text, mark)
		if !found {
			return false
		}
		text = strings.TrimLeft(after, "`~ \t{.")
		end := strings.IndexAny(text, " \t\r\n`~}")
		if end < 0 {
			end = len(text)
		}
		if resemblesLanguage(text[:end]) {
			return true
		}
	}
}

// opensWithVerb reports whether the first line that is not blank or a comment starts as a constraint does.
func (block *fenced) opensWithVerb() bool {
	for _, line := range block.lines {
		if line.Text != "" && !strings.HasPrefix(line.Text, "#") {
			first, _, _ := strings.Cut(line.Text, " ")
			return slices.Contains(verbs, first)
		}
	}
	return false
}
