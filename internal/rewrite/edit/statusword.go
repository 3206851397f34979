package edit

import (
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records"
)

// Words that mean no more and no less than a status. "Implemented" says more than accepted.
var synonyms = []string{"approved", "adopted", "decided", "active", "declined", "withdrawn", "draft"}

// meansOnly reports whether a word for a status says no more than that status.
func meansOnly(status records.Status, word string, aliases map[string]string) bool {
	word = strings.ToLower(word)
	return word == string(status) || aliases[word] == string(status) || slices.Contains(synonyms, word)
}

// StatusWord returns the word that a record's log uses for a status, in the
// letter case of the record's own.
func StatusWord(r *records.Record, status records.Status) string {
	// The record comes last, so that its own letter case wins.
	examples := slices.DeleteFunc(append(slices.Clone(r.Log.Records), r), func(other *records.Record) bool {
		return len(other.Declared) == 0 || other.Declared[0].Status == ""
	})
	word := string(status)
	if !r.Typed() {
		word = commonestWord(status, examples, r.Log.Config.Aliases)
	}
	switch {
	case len(examples) > 0:
		return InCaseOf(examples[len(examples)-1].Declared[0].Text, word)
	case r.Typed() || r.Front != nil:
		return word
	}
	return suggest.Capitalise(word)
}

// commonestWord returns the word that most records use for a status. An alias in adr.yaml counts as one use.
func commonestWord(status records.Status, examples []*records.Record, aliases map[string]string) string {
	standard := string(status)
	translations := lexicon.Translations(status, statusTexts(examples))
	uses := map[string]int{}
	for alias, meaning := range aliases {
		if meaning == standard {
			uses[alias]++
		}
	}
	for _, r := range examples {
		word := strings.ToLower(r.Declared[0].Text)
		if r.Status == status && (meansOnly(status, word, aliases) || slices.Contains(translations, word)) {
			uses[word]++
		}
	}
	if uses[string(records.Proposed)] > 0 {
		delete(uses, "draft") // an earlier stage, where a log has both
	}
	best := standard
	if translations != nil {
		best = translations[0]
	}
	for _, word := range slices.Sorted(maps.Keys(uses)) {
		if uses[word] > uses[best] {
			best = word
		}
	}
	return best
}

// InCaseOf writes a word as the example is written: "draft", "DRAFT" or "Draft".
func InCaseOf(example, word string) string {
	word = strings.ToLower(word)
	switch example {
	case strings.ToLower(example):
		return word
	case strings.ToUpper(example):
		return strings.ToUpper(word)
	}
	return suggest.Capitalise(word)
}

func statusTexts(list []*records.Record) []string {
	texts := make([]string, len(list))
	for i, r := range list {
		texts[i] = r.Declared[0].Text
	}
	return texts
}
