package cite

// This file matches the phrases of words.txt.

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed words.txt
var wordsFile string

// The type words is text made easy to match: lower case, with one space around each word.
// A bracket or a table's bar is the word "|", and other punctuation that parts clauses is ",".
type words string

const (
	bracket = " | "
	pause   = " , "
)

// fold returns " see | adr 7 | " for "See (ADR-7)".
func fold(text string) words {
	folded := make([]byte, 1, len(text)+len(pause))
	folded[0] = ' '
	endWord := func() {
		if folded[len(folded)-1] != ' ' {
			folded = append(folded, ' ')
		}
	}
	addWord := func(word string) {
		endWord()
		folded = append(append(folded, word...), ' ')
	}
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			folded = append(folded, byte(r))
		case r >= firstCJK && unicode.IsLetter(r): // such scripts put no spaces between words
			addWord(string(r))
		case unicode.IsLetter(r), unicode.IsDigit(r):
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		default:
			endWord()
			if mark := punctuation(r); mark != "" {
				addWord(mark)
			}
		}
	}
	endWord()
	return words(folded)
}

const firstCJK = 0x2E80

// punctuation returns the word that stands for a mark, or "".
func punctuation(r rune) string {
	switch r {
	case '(', ')', '|', '（', '）':
		return "|"
	case ',', ':', ';', '—', '–', '、', '，', '：':
		return ","
	}
	return ""
}

// A list is the name of some phrases in words.txt.
type list string

var phrasesByList = sync.OnceValue(func() map[list][]string {
	all := map[list][]string{}
	var current list
	for line := range strings.Lines(wordsFile) {
		line = strings.TrimSpace(line)
		switch {
		case line == "", line[0] == '#':
		case line[0] == '[':
			current = list(strings.Trim(line, "[]"))
		default:
			for phrase := range strings.SplitSeq(line, ",") {
				all[current] = append(all[current], string(fold(phrase)))
			}
		}
	}
	return all
})

func (l list) phrases() []string { return phrasesByList()[l] }

// is reports whether the words are just one of the phrases.
func (w words) is(l list) bool { return slices.Contains(l.phrases(), string(w)) }

// has reports whether one of the phrases is among the words.
func (w words) has(l list) bool {
	return slices.ContainsFunc(l.phrases(), func(phrase string) bool {
		// A search is several times faster if it does not start with a space.
		return strings.Contains(string(w), phrase[1:]) && strings.Contains(string(w), phrase)
	})
}

// contains reports whether some other words are among these.
func (w words) contains(other words) bool {
	return other != " " && strings.Contains(string(w), string(other))
}

// endsIn reports whether the words end in one of the phrases, but for fillers such as "the".
func (w words) endsIn(l list) bool {
	for _, filler := range list("fillers").phrases() {
		if rest, ok := strings.CutSuffix(string(w), filler); ok {
			return words(rest + " ").endsIn(l)
		}
	}
	return slices.ContainsFunc(l.phrases(), func(phrase string) bool { return strings.HasSuffix(string(w), phrase) })
}

// cut returns the words after the longest of the phrases that they open with.
func (w words) cut(l list) (rest words, found bool) {
	rest = w
	for _, phrase := range l.phrases() {
		if after, ok := strings.CutPrefix(string(w), phrase); ok && len(after)+1 < len(rest) {
			rest, found = words(" "+after), true
		}
	}
	return rest, found
}

// opensWithBreak reports whether the words are none, or open with punctuation.
func (w words) opensWithBreak() bool {
	return w == " " || strings.HasPrefix(string(w), bracket) || strings.HasPrefix(string(w), pause)
}

// describes reports whether the words after an id say one of the phrases of it.
// "ADR-7 is a draft" and "ADR-7: Orders (draft)" do, but "ADR-7: Draft orders" does not.
func (w words) describes(l list) bool {
	rest, hasVerb := w.predicate()
	if after, ok := rest.cut(l); ok {
		phrase := rest[:len(rest)-len(after)]
		severalWords := strings.Count(string(phrase), " ") > 1
		if hasVerb || severalWords || after.opensWithBreak() {
			return true
		}
	}
	return w.hasAside(l)
}

// predicate drops the punctuation, fillers and verbs that the words open with.
func (w words) predicate() (rest words, hasVerb bool) {
	for w != " " {
		if w.opensWithBreak() {
			w = w[len(" ,"):]
		} else if after, ok := w.cut("fillers"); ok {
			w = after
		} else if after, ok := w.cut("verbs"); ok {
			w, hasVerb = after, true
		} else {
			break
		}
	}
	return w, hasVerb
}

// hasAside reports whether one of the phrases stands by itself in brackets or in a cell, before any further id.
func (w words) hasAside(l list) bool {
	rest, _, _ := strings.Cut(string(w), " adr ")
	for {
		_, inside, ok := strings.Cut(rest, bracket)
		if !ok {
			return false
		}
		rest = " " + inside
		if after, ok := words(rest).cut(l); ok && after.opensWithBreak() {
			return true
		}
	}
}
