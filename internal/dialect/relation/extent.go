package relation

// This file reads the words after a mention, which say how much of a record is meant.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
)

const markup = "*_`\"”] \t\n>"

// None of these needs to be complete: words that they miss are proviso, and are reported as such.
var (
	// A blank line, a list item, a label or the next cell.
	endOfPassage = pattern.New(`\n[\s>]*(?:\n|[-*+] |[*_]*\pL[\pL -]*[*_]*:)|\s[|·]|<br`)

	endOfSentence = pattern.New(`\.[*_]*(?:\s|$)|\n[\s>*_]*\p{Lu}|。`)

	endOfClause = pattern.New(`,|\band\b`)

	// " on 2026-01-02", "(2026-01-02)".
	day = pattern.New(`(?:\b(?:on|as of|in) )?\d{4}-\d\d(?:-\d\d)?`)

	// Words that go on to another thought, or only stress the claim.
	leavesWhole = pattern.New(`(?i)^[\s,(*_—–-]*(?:(?:and|which|because|since)\b` +
		`|(?:entirely|completely|fully|in full|in its entirety)[\s)*_]*(?:$|[,;:—–]))`)

	// "ADR-7's cache", "ADR-7, point 2", "ADR-7 (the cache only)".
	namesPart = pattern.New(`(?i)^['’]s\b` +
		`|^[\s,(*_—–-]*(?:§|D\d|(?:sections?|clauses?|addendum|(?:point|rule|decision)s? \d+|only|for)\b)` +
		`|(?:^|[\s(])[*_]*(?:only|in\s+part|part(?:ial)?ly|partial|portions?)[*_]*(?:$|[;,:)]| [—–])`)

	restStands = pattern.New(`(?i)\b(?:(?:remains?|stays?|still) (?:in force|in effect|valid|accepted|stands?|appl)` +
		`|rest (?:of \S+ )?stands)`)
)

// readExtent reads the text from the end of a mention up to the next one.
func (m *Mention) readExtent(after string) {
	passage := upTo(endOfPassage, after)
	sentence := strings.TrimLeft(upTo(endOfSentence, passage), markup)
	clause, _, _ := strings.Cut(day().ReplaceAllString(sentence, ""), ";")
	if NextPhrase(after) > 0 {
		sentence = upTo(endOfClause, sentence)
		clause = sentence
	}
	goesOn := leavesWhole.Matches(clause)
	switch {
	case m.Partial:
	case restStands.Matches(sentence), !goesOn && namesPart.Matches(sentence):
		m.Partial = true
		m.Proviso = oneLine(sentence)
	case !goesOn && outline.Slug(clause) != "", strings.HasPrefix(clause, "?"):
		m.Proviso = oneLine(clause)
	case restStands.Matches(passage):
		m.Proviso = oneLine(passage)
	}
}

// upTo returns a text as far as the first match.
func upTo(end pattern.Pattern, text string) string {
	if m, ok := end.Find(text); ok {
		return text[:m.Start]
	}
	return text
}

func oneLine(text string) string {
	return strings.Trim(printable.OneLine(outline.Plain(text)), markup+".,:—–-")
}

// RepeatsTitle reports whether the words after a mention are only the record's title, or most of it.
func RepeatsTitle(words, title string) bool {
	said, titled := outline.Words(words), outline.Words(title)
	isForeign := func(word string) bool { return word != "the" && !slices.Contains(titled, word) }
	return len(said) > 0 && 2*len(said) >= len(titled) && !slices.ContainsFunc(said, isForeign)
}

// MayBeTitle reports whether the words after a mention open as a title does, with a capital.
func MayBeTitle(words string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(words, `("“`))
	return unicode.IsUpper(first)
}
