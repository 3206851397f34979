// Package relation reads what an ordinary record says in words about other
// records, such as "Superseded in part by ADR-9".
package relation

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Kind is the way in which one record bears on another.
type Kind struct {
	Field   string // spelt as in package records; "" for no relation
	Partial bool   // it leaves the older record in force
}

// fields maps each way to name a relation to its field.
var fields = map[string]string{
	"supersedes": "supersedes",
	"replaces":   "supersedes",
	"obsoletes":  "supersedes",

	"superseded_by": "superseded_by",
	"replaced_by":   "superseded_by",
	"obsoleted_by":  "superseded_by",
	"deprecated_by": "superseded_by",
	"successor":     "superseded_by",
	"in_favour_of":  "superseded_by",
	"in_favor_of":   "superseded_by",

	"amends":  "amends",
	"refines": "amends",
	"revises": "amends",

	"amended_by": "amended_by",
	"refined_by": "amended_by",
	"revised_by": "amended_by",

	"extends": "extends",

	"reinstates":    "reinstates",
	"reinstated_by": "reinstated_by",
}

var dropPartly = strings.NewReplacer(
	"_in_part", "", "_partially", "", "partially_", "", "partly_", "", "_partial", "", "_partly", "",
)

// OfKey returns the relation that a field's key names, such as "partly_replaced_by".
func OfKey(key string) Kind {
	whole := dropPartly.Replace(key)
	return Kind{Field: fields[whole], Partial: whole != key}
}

// IsListKey reports whether a field may list relations of any kind, as "links" and "related" do.
func IsListKey(key string) bool { return key == "links" || strings.HasPrefix(key, "relat") }

var phrase = pattern.New(`(?i)^(?:[\s*_(|]|<[a-z][^>]*>)*` +
	`(?:(?:` + lexicon.Emoji + `|` + lexicon.Shortcode + `)[ *_]*)*` +
	`(?:(?:note|warning|update)\W+)?` + // "Note: "
	`(?:(?P<part>parts? of )?` + lexicon.ThisRecord + `(?:(?:is|was|were|are|has been|have been) )?)?` +
	`(?P<part>` + lexicon.OnePart + `)?` + // "§3 is "
	`(?:and |but )?(?:now |also |fully |since |then |later |subsequently )?[*_]*` +
	`(?P<verb>(?:part(?:ial)?ly +)?` +
	`(?:super[sc]e+de[sd]|replace[sd]|obsolete[sd]|amend(?:s|ed)|refine[sd]|revise[sd]` +
	`|extends|reinstate[sd]|deprecated|in favou?r of)` +
	`(?:\W{1,3}(?:in +part|partial(?:ly)?)\)?)?)\b` +
	`(?:[\s*_]+(?:on )?\(?\d{4}-\d\d(?:-\d\d)?\)?)?` + // " on 2026-01-02"
	`(?: jointly| entirely| in full)?` +
	`(?P<by>[\s*_(-]+by\b)?(?:[\s*_:|]|</\w+>)*`)

// Phrase reads the words that open text, up to the other record: the
// "Superseded in part by " of "Superseded in part by ADR-9".
func Phrase(text string) (kind Kind, length int) {
	const longest = 160
	m, ok := phrase.Find(lexicon.BreakSpaces(text[:min(len(text), longest)]))
	if !ok {
		translated, _ := lexicon.LeadingPhrase(text)
		return Kind{Field: translated.Key}, translated.Record
	}
	kind = OfKey(lexicon.Lexicon{}.Key(m.Group("verb") + " " + m.Group("by")))
	kind.Partial = kind.Partial || m.Group("part") != ""
	return kind, m.End
}

// IsActive reports whether the relation is one that a record has to an older one, as "supersedes" is.
// Unlike "superseded by", which may go on about another record, its subject is never in doubt.
func (k Kind) IsActive() bool { return k.Field != "" && !strings.HasSuffix(k.Field, "_by") }

// " and ", ", ".
var conjunction = pattern.New(`^[*_]*(?: for [\pL -]{1,60}?)?(?:,? and|,)\s+`)

// NextPhrase measures what leads from a list of records to a second relation, as in
// "Supersedes ADR-2 and amends ADR-3". It is 0 if none follows.
func NextPhrase(afterList string) int {
	length := conjunction.Length(afterList)
	if kind, _ := Phrase(afterList[length:]); !kind.IsActive() {
		return 0
	}
	return length
}

// OpensWithVerb reports whether text opens like "Amends ADR-3" or "Revised".
func OpensWithVerb(text string) bool { return phrase.Matches(text) }

var verbStems = []string{
	"supers", "superc", "replace", "obsolete", "amend", "refine", "revise", "extends", "reinstate", "deprecated",
}

// HasEarlyVerb reports whether a paragraph is worth giving to [Phrase].
func HasEarlyVerb(text string) bool {
	const reach = 80
	head := strings.ToLower(text[:min(len(text), reach)])
	if slices.ContainsFunc(verbStems, func(stem string) bool { return strings.Contains(head, stem) }) {
		return true
	}
	_, isTranslated := lexicon.LeadingPhrase(text)
	return isTranslated
}

// OnlySupersedes reports whether a line says "Supersedes ADR-3" and no more.
func OnlySupersedes(line string) bool {
	endsLikeMention := strings.ContainsAny(line[max(0, len(line)-len("3**.")):], "0123456789])")
	if !endsLikeMention || !HasEarlyVerb(line) {
		return false
	}
	kind, length := Phrase(line)
	mentions := LeadingMentions(line[length:])
	if kind.Field != "supersedes" || mentions == nil {
		return false
	}
	return outline.Slug(line[length+mentions[len(mentions)-1].Span.End:]) == ""
}

var sentenceBreak = pattern.New(`^(?:[.;][*_]*\s+` + // "Accepted. Amends ADR-3"
	`|\n[\s>]*(?:[-*+] )?[*_]*\p{Lu}` + // a new line, with its capital
	`|\n\s*\n` + // a new paragraph
	`|[。；（]` + // "廃止（ADR-3 により置換）"
	`|[|·]\s)`) // "Accepted | Amends ADR-3"

// sentenceBreaks yields what stands between one sentence and the next. It tries the
// pattern only where one of its alternatives could begin, since a search is slow.
func sentenceBreaks(text string) iter.Seq[source.Span] {
	const longest = 80
	return func(yield func(source.Span) bool) {
		end := 0
		for at, r := range text {
			isSpacedBar := (r == '|' || r == '·') && strings.HasSuffix(text[:at], " ")
			mayBreak := isSpacedBar || r == '.' || r == ';' || r == '\n' || r == '。' || r == '；' || r == '（'
			if !mayBreak || at < end {
				continue
			}
			if length := sentenceBreak.Length(text[at:min(len(text), at+longest)]); length > 0 {
				end = at + length
				if !yield(source.Span{Start: at, End: end}) {
					return
				}
			}
		}
	}
}

// SentenceStarts returns each offset at which a phrase may begin, from 0 on.
func SentenceStarts(text string) []int {
	starts := []int{0}
	for m := range sentenceBreaks(text) {
		last, size := utf8.DecodeLastRuneInString(text[:m.End])
		tookCapital := unicode.IsUpper(last)
		onNextLine := strings.Count(text[m.Start:m.End], "\n") == 1
		isIndented := strings.HasPrefix(text[m.Start:], "\n ") && strings.TrimSpace(text[m.Start:m.End]) == "S"
		switch {
		case isIndented && strings.HasPrefix(text[m.End:], "UPERSEDED"):
			// A wrapped line, whose capitals are only for emphasis.
		case tookCapital:
			starts = append(starts, m.End-size)
		case onNextLine && strings.HasPrefix(text[m.End:], "superseded"):
			// A wrapped line, about something else.
		default:
			starts = append(starts, m.End)
		}
	}
	return starts
}

var (
	// "Extended by ADR-7, which adds X."
	describesRecord = pattern.New(`(?:ADR[- ]?\d+|\]\([^)]*\))[*_]*,?\s+which\b`)

	// A blank line, or the start of a list item.
	endsParagraph = pattern.New(`\n[\s>]*(?:\n|[-*+] )[\s*_]*$`)
)

// TurnsToOtherRecord reports whether a sentence leaves another record as the subject of the
// next, as "Extended by ADR-7, which adds X. " does for a "Superseded by ADR-9" that follows.
func TurnsToOtherRecord(sentence string) bool {
	if endsParagraph.Matches(sentence) {
		return false
	}
	opensWithRecord := LeadingMentions(sentence) != nil && !strings.HasSuffix(strings.TrimRight(sentence, " *_"), "\n")
	return opensWithRecord || describesRecord.Matches(sentence)
}

// SupersedesToo reports whether a status word that means "superseded" would
// also be read as "supersedes", as the German of "Ersetzt (ADR-9)" would.
func SupersedesToo(status string) bool {
	translated, _ := lexicon.LeadingPhrase(status)
	return translated.Key == "supersedes"
}

var thisRecord = pattern.New(`(?i)^\W*` + lexicon.ThisRecord)

// NamesThisRecord reports whether a sentence opens like "This decision".
func NamesThisRecord(sentence string) bool { return thisRecord.Matches(sentence) }
