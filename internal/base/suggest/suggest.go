// Package suggest words messages: lists, counts and the way out of a misspelling.
package suggest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that word most likely misspells, or "".
func Nearest(word string, choices []string) string {
	const longestName = 100
	if len(word) > longestName {
		return ""
	}
	// A longer word may hold more slips: one, and one more for each four letters, up to three.
	allowed := min(1+len(word)/4, 3)
	best := ""
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice))
		keepsSomething := distance < len(word)
		if distance <= allowed && keepsSomething {
			best = choice
			allowed = distance - 1 // a later choice must be nearer
		}
	}
	return best
}

// Hint names the nearest choice, or else lists the choices.
func Hint(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	const most = 12
	switch {
	case len(choices) == 0:
		return "adr.yaml declares none"
	case len(choices) > most:
		return fmt.Sprintf("use %s or one of %d more", strings.Join(choices[:most], ", "), len(choices)-most)
	}
	return "use " + Join(choices, "or")
}

// Join lists words as prose does: "a, b and c".
func Join(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Count returns "1 record" or "2 records".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Capitalise puts a text's first letter in upper case.
func Capitalise(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
