package cite

// This file matches phrases, whatever their letter case and markup.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The type words is a text in lower case, word by word. Any punctuation that parts clauses is the word [pause].
type words []string

const (
	pause    = "|"
	pauses   = ".,:;!?()|—–。、，：（）"
	firstCJK = 0x2E80
)

// fold returns "see", "|", "adr", "7" and "|" for "See (**ADR-7**)".
func fold(text string) words {
	text = strings.ReplaceAll(strings.ToLower(text), "e.g.", "eg")
	folded := make(words, 0, len(text)/4)
	start := 0
	for i, r := range text + " " {
		if r < firstCJK && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			continue
		}
		if start < i {
			folded = append(folded, text[start:i])
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		start = i + size
		switch {
		case r == ' ':
		case unicode.IsLetter(r): // such scripts put no spaces between words
			folded = append(folded, text[i:start])
		case strings.ContainsRune(pauses, r):
			folded = append(folded, pause)
		}
	}
	return folded
}

// The type phrases is a list of things that a text may say.
type phrases []words

// list reads phrases that are written between commas.
func list(text string) phrases {
	var all phrases
	for phrase := range strings.SplitSeq(text, ",") {
		all = append(all, fold(phrase))
	}
	return all
}

// cut returns the words after the longest of the phrases that they open with.
func (w words) cut(wanted phrases) (rest words, found bool) {
	longest := 0
	for _, phrase := range wanted {
		if longest < len(phrase) && len(phrase) <= len(w) && slices.Equal(w[:len(phrase)], phrase) {
			longest = len(phrase)
		}
	}
	return w[longest:], longest > 0
}

func (w words) opensWith(wanted phrases) bool {
	_, found := w.cut(wanted)
	return found
}

func (w words) has(wanted phrases) bool {
	for i := range w {
		if w[i:].opensWith(wanted) {
			return true
		}
	}
	return false
}

func (w words) endsIn(wanted phrases) bool {
	return slices.ContainsFunc(wanted, func(phrase words) bool {
		return len(phrase) <= len(w) && slices.Equal(w[len(w)-len(phrase):], phrase)
	})
}

// endsClause reports whether no word comes before the next pause.
func (w words) endsClause() bool { return len(w) == 0 || w[0] == pause }
