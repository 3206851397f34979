package lexicon

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// ThisRecord is the expression for how a record speaks of itself.
const ThisRecord = `this (?:adr|decision|record|document) `

// OnePart is the expression for a part of a record as the subject of a sentence: "§3 is ".
const OnePart = `(?:§+ ?|(?:section|clause|point|rule)s? |D)\d[\w.]*` +
	`(?:(?:, | and |[–-])[§D]?\d[\w.]*)* (?:is |are |was )?`

var (
	// What may stand before the status.
	decoration = pattern.New(`^(?:` +
		`[^\pL~]*~~[^~]*~~` + // "~~Proposed~~ Accepted"
		`|(?:[^\n.;(]|\([^()]*\)){0,40}?(?:→|->)` + // "Proposed (2025) -> Accepted"
		`|(?s:.*?)\[[xX]\]` + // "[ ] Proposed [x] Accepted"
		`|\W*(?:!\[[^\]]*\]\(|<img [^>]*?)[^\s)>]*/badge/(?i:status-)` + // "![](/badge/status-accepted-green)"
		`|\s*<[^>]*>` + // "<b>Accepted"
		`|\W*ℹ|\s*` + Shortcode + // ":tada: Accepted"
		`)*[^\pL{]*`) // "2026-01-02 Accepted"

	// "This ADR is now accepted", "Current status: Accepted".
	introduction = pattern.New(`(?i)^\W*(?:` + ThisRecord + `(?:is|was|has been) (?:now |currently )?` +
		`|(?:current )?status\W*:)[\s*_]*`)

	partlySuperseded = pattern.New(`(?i)^(?:` +
		`(?:(?:part(?:ial)?ly|mostly|largely)[ \x{A0}-]|[*_]*` + OnePart + `)` +
		`(?:super[sc]e+ded|replaced|deprecated)` + // "Partly superseded", "§3 superseded"
		`|(?:super[sc]e+ded|replaced|deprecated)\W+(?:in[ \x{A0}_-]part|part(?:ial)?ly|partial\b))`) // "Replaced in part"

	// How much is built: "Partially shipped", "Phase 1 complete".
	extent = pattern.New(`(?i)^(?:part(?:ial)?ly|mostly|largely|fully|substantially` +
		`|(?:phase|fase|slice|step|stage)s? \d[\w.–-]*) `)

	// The " | " of "Proposed | Accepted", and the " or " of "Proposed or Accepted".
	choiceSeparator = pattern.New(`^\W{0,3}(?:[|/／]|\bor\b)[\s*_]*`)

	// "2026-01-02", and the year of "May 2026".
	dayOrYear = pattern.New(`\d{4}-\d\d-\d\d|\b20\d\d\b`)
)

// Status reads the status that text opens with, and says which bytes gave it.
// Of a history, in dated lines that begin with the proposal, it reads the last.
func (l Lexicon) Status(text string) (status Status, start, end int) {
	status, start, end = l.firstStatus(text)
	if status != Proposed {
		return status, start, end
	}

	// "2026-01-02 Proposed", then "2026-02-03 Rejected".
	offset := 0
	latest := ""
	for line := range strings.Lines(text) {
		next, from, to := l.firstStatus(line)
		day := dayOrYear().FindString(line)
		continuesHistory := next != "" && day != "" && day >= latest
		if !continuesHistory && strings.TrimSpace(line) != "" {
			break
		}
		word := strings.ToLower(line[from:to])
		onlyEdited := word == "revised" || word == "amended"
		if continuesHistory && !onlyEdited {
			status, start, end = next, offset+from, offset+to
			latest = day
		}
		offset += len(line)
	}
	return status, start, end
}

// firstStatus reads the status that text opens with, after any introduction or decoration.
func (l Lexicon) firstStatus(text string) (status Status, start, end int) {
	const longest = 400
	text = text[:min(len(text), longest)]
	if comment := strings.Index(text, "<!--"); comment > 0 {
		text = text[:comment] // whose end would pass for an arrow
	}
	status, end = l.Word(text)
	if end < len(text) {
		skip := introduction.Length(text)
		hasArrow := strings.Contains(text, "→") || strings.Contains(text, "->")
		if skip == 0 && (hasArrow || status == "") {
			skip = decoration.Length(text)
		}
		if skip > 0 {
			if later, length := l.Word(text[skip:]); later != "" {
				status, start, end = later, skip, skip+length
			}
		}
	}
	if inner, inBraces := strings.CutPrefix(text, "{"); inBraces { // "{Accepted}", filled in over a template's
		if word, length := l.Word(inner); strings.HasPrefix(inner[length:], "}") && word != "" {
			return word, len("{"), len("{") + length
		}
	}
	if phrase, ok := EnclosingPhrase(text); ok && phrase.Key == "superseded_by" {
		return Superseded, phrase.Start, phrase.End
	}
	unticked := strings.HasSuffix(text[:start], "[ ] ")
	if unticked || l.offersChoice(status, text[end:]) {
		return "", 0, 0
	}
	return status, start, end
}

// offersChoice reports whether a status is only the first of a template's, as in "Proposed | Accepted".
func (l Lexicon) offersChoice(status Status, rest string) bool {
	separator := choiceSeparator.Length(rest)
	if separator == 0 {
		return false
	}
	if partlySuperseded.Matches(rest[separator:]) {
		return false // no template offers that
	}
	other, _ := l.Word(rest[separator:])
	bothTrue := status.Stale() && other.Stale() // "Deprecated / Superseded by ADR-3"
	return other != "" && other != status && !bothTrue
}

// Word matches the longest run of leading words that is a status: "Final review" is not "Final".
func (l Lexicon) Word(text string) (status Status, length int) {
	if length := partlySuperseded.Length(text); length > 0 {
		return Accepted, length
	}
	status, length = l.longestWord(text)
	if status != "" {
		return status, length
	}
	if skip := extent.Length(text); skip > 0 {
		if status, length := l.longestWord(text[skip:]); status == Accepted {
			return status, skip + length
		}
	}
	return "", 0
}

func (l Lexicon) longestWord(text string) (status Status, length int) {
	for end, words := range prefixes(text) {
		if known := l.meaning(words); known != "" {
			status, length = known, end
		}
	}
	return status, length
}

// prefixes yields each short run of whole words that text opens with: its length, and the run in lower case.
func prefixes(text string) iter.Seq2[int, string] {
	const longest = 48
	return func(yield func(int, string) bool) {
		for end := range text[:min(len(text), longest)] + " " {
			if end == 0 || continuesWord(text[:end], text[end:]) {
				continue
			}
			if !yield(end, strings.ToLower(strings.ReplaceAll(text[:end], "\u00a0", " "))) {
				return
			}
		}
	}
}

// continuesWord reports whether rest goes on with the last word of head, in a script that puts spaces between words.
func continuesWord(head, rest string) bool {
	const firstCJK = 0x2E80
	last, _ := utf8.DecodeLastRuneInString(head)
	next, _ := utf8.DecodeRuneInString(rest)
	endsAnyway := last >= firstCJK || last == '\'' // "已被ADR-9", "dall'ADR-9"
	return !endsAnyway && unicode.IsLetter(next) && next < firstCJK
}

// IsPartlySuperseded reports whether a status opens like "Superseded in part". Such a record is still in force.
func IsPartlySuperseded(text string) bool {
	return partlySuperseded.Matches(text) || builtIn().lists("partly superseded", strings.ToLower(text))
}

const (
	endedWord   = `(?P<word>super[sc]eded|deprecated|obsolete|rejected|withdrawn|draft)`
	shoutedWord = `(?P<word>SUPER[SC]EDED|DEPRECATED|OBSOLETE|OUTDATED|REJECTED|WITHDRAWN)\b`
	titleStart  = `^\W*(?:(?:ADR\W?)?\d+\W+)?` // with any number
)

var titleStatus = pattern.New(`(?i:[\[(]` + endedWord + `(?:[\])]| by ))` + // "Use X (draft)"
	`|(?:[—–:-] \**|` + titleStart + `)` + shoutedWord + // "Use X - REJECTED", "REJECTED Use X"
	`|(?i:[—–-] ` + endedWord + `(?:$| by (?:ADR|\d)))` + // "Use X — Superseded by ADR-3"
	`|(?i:` + titleStart + endedWord + `(?::| [—–-] | by | ADR\W?\d))`) // "Superseded: Use X"

// InTitle finds the status word of a title such as "Use X (Superseded by ADR-3)".
func InTitle(title string) (word string, start int, ok bool) {
	m, ok := titleStatus.Find(title)
	span, _ := m.GroupSpan("word")
	return m.Group("word"), span.Start, ok
}
