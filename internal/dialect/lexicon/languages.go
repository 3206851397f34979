package lexicon

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// Each file holds the words of one language. A line is the name of a list, a
// colon, and words in lower case between commas. A list may take several lines.
//
//	status S           the words for a status; the first is the one to write
//	partly superseded  statuses that leave some of the record in force
//	field K            labels and headings that stand for the key K
//	relation K         the same, and also words that come before the other record
//	around K           words that enclose the other record, whose place is "…"
//	companion          words that name a page about a record
//	supplement         the same, even if the page has a status and a decision
//	form               words in the title of a template
//
//go:embed languages/*.txt
var languageFiles embed.FS

// A language is lists of words, by name.
type language map[string][]string

// A vocabulary is the words of every language, arranged for lookup.
type vocabulary struct {
	english language
	others  []language
	all     language // the lists of every language, joined

	statuses   map[string]Status
	keys       map[string]string // by the normalised name
	relations  map[string]string // to the key
	enclosures []enclosure
}

var builtIn = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		all:       language{},
		statuses:  map[string]Status{},
		keys:      map[string]string{},
		relations: map[string]string{},
	}
	files, _ := fs.Glob(languageFiles, "languages/*.txt") // embedded files are always there
	for _, file := range files {
		text, _ := languageFiles.ReadFile(file)
		lists := parseLanguage(string(text))
		if file == "languages/en.txt" {
			v.english = lists
		} else {
			v.others = append(v.others, lists)
		}
		for name, words := range lists {
			v.all[name] = append(v.all[name], words...)
			for _, word := range words {
				v.add(name, word)
			}
		}
	}
	return v
})

func parseLanguage(text string) language {
	lists := language{}
	for line := range strings.Lines(text) {
		name, words, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if ok && !strings.HasPrefix(name, "#") {
			lists[name] = append(lists[name], strings.Split(words, ", ")...)
		}
	}
	return lists
}

func (v *vocabulary) add(list, word string) {
	switch kind, meaning, _ := strings.Cut(list, " "); kind {
	case "status":
		v.statuses[word] = Status(meaning)
	case "partly":
		v.statuses[word] = Accepted
	case "field":
		v.keys[Normalize(word)] = meaning
	case "relation":
		v.keys[Normalize(word)] = meaning
		v.relations[word] = meaning
	case "around":
		before, after, _ := strings.Cut(word, "…")
		v.enclosures = append(v.enclosures, enclosure{
			key:    meaning,
			before: strings.TrimSpace(before),
			after:  strings.TrimSpace(after),
		})
	}
}

// lists reports whether any language has a word in the list of that name.
func (v *vocabulary) lists(name, word string) bool { return slices.Contains(v.all[name], word) }
