// Package lexicon reads the words that records use for statuses and fields.
package lexicon

import (
	"slices"
	"strings"
)

// A Lexicon is the words of one log: the built-in ones, and the team's own.
// The zero Lexicon has only the built-in ones.
type Lexicon struct {
	Aliases map[string]string // a team's word, in lower case, to a status or a field
}

// A Status is what a status word means. It is "" for any other word.
type Status string

// The statuses.
const (
	Proposed   Status = "proposed"
	Accepted   Status = "accepted"
	Rejected   Status = "rejected"
	Abandoned  Status = "abandoned"
	Superseded Status = "superseded"
	Archived   Status = "archived"
	Deprecated Status = "deprecated"
)

// Dropped reports whether the status is that of a record that never took effect.
func (s Status) Dropped() bool { return s == Rejected || s == Abandoned }

// Stale reports whether a record with the status is not, and will not be, in force.
func (s Status) Stale() bool { return s != "" && s != Proposed && s != Accepted }

// meaning returns the status that a word in lower case stands for. The team's word comes first.
func (l Lexicon) meaning(word string) Status {
	words := builtIn().statuses
	if status, ok := words[l.Aliases[word]]; ok {
		return status
	}
	return words[word]
}

// Translations returns the words for a status in the language of the examples,
// which are status words too. The usual word is first. For English it returns nil.
func Translations(status Status, examples []string) []string {
	most := builtIn().english.countStatuses(examples)
	var words []string
	for _, other := range builtIn().others {
		if n := other.countStatuses(examples); n > most {
			most = n
			words = other["status "+string(status)]
		}
	}
	return words
}

// countStatuses returns how many of the words are statuses in the language.
func (l language) countStatuses(words []string) (n int) {
	for name, list := range l {
		for _, word := range words {
			if strings.HasPrefix(name, "status ") && slices.Contains(list, strings.ToLower(word)) {
				n++
			}
		}
	}
	return n
}

// NamesCompanion reports whether a word in lower case, such as "review", names a page about a record.
func NamesCompanion(word string) bool {
	return builtIn().lists("companion", word) || NamesSupplement(word)
}

// NamesSupplement reports whether a word in lower case, such as "addendum", names a page that only adds to a record.
func NamesSupplement(word string) bool { return builtIn().lists("supplement", word) }

// NamesForm reports whether a word in lower case, such as "template", stands where a real record has its title.
func NamesForm(word string) bool { return builtIn().lists("form", word) }
