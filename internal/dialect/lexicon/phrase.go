package lexicon

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Phrase states a relation in a language other than English, whose grammar package relation knows.
type Phrase struct {
	Key        string // such as "superseded_by"
	Start, End int    // of its words, and of any record between them
	Record     int    // where the other record is named
}

// An enclosure is words around a record, as in "durch ADR-9 ersetzt" and "ADR-9 により置換".
type enclosure struct{ key, before, after string }

// "[Use X](0009-x.md) ", "ADR-9 ".
var enclosedRecord = pattern.New(`^ ?(?:\[[^\]]*\]\([^)]*\)|\[?(?:[A-Z]{2,4}[- ]?)?\d[\d.]*\]?) ?`)

// LeadingPhrase reads the phrase that text opens with, such as "Remplacé par ADR-9".
func LeadingPhrase(text string) (Phrase, bool) {
	if phrase, ok := EnclosingPhrase(text); ok {
		return phrase, true
	}
	start := leadingMarkup(text)
	var phrase Phrase
	for end, words := range prefixes(text[start:]) {
		if key := builtIn().relations[words]; key != "" {
			phrase = Phrase{Key: key, Start: start, End: start + end}
		}
	}
	if phrase.Key == "" {
		return Phrase{}, false
	}
	phrase.Record = len(text) - len(strings.TrimLeft(text[phrase.End:], " *_:："))
	if rest := text[phrase.Record:]; strings.HasPrefix(rest, "([") || strings.HasPrefix(rest, "(ADR") {
		phrase.Record += len("(") // "대체됨(ADR-9)"
	}
	return phrase, true
}

// EnclosingPhrase is [LeadingPhrase] for one that ends after the record, such as "Durch ADR-9 ersetzt".
func EnclosingPhrase(text string) (Phrase, bool) {
	start := leadingMarkup(text)
	for _, e := range builtIn().enclosures {
		record := start + len(e.before)
		if record >= len(text) || !strings.EqualFold(text[start:record], e.before) {
			continue
		}
		const reach = 240
		ahead := text[record:min(len(text), record+reach)]
		if !strings.Contains(ahead, e.after) {
			continue
		}
		length := enclosedRecord.Length(ahead)
		if length > 0 && strings.HasPrefix(ahead[length:], e.after) {
			return Phrase{Key: e.key, Start: start, End: record + length + len(e.after), Record: record}, true
		}
	}
	return Phrase{}, false
}

func leadingMarkup(text string) int { return len(text) - len(strings.TrimLeft(text, " \t\n*_(（")) }
