package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// ThisRecord is the expression for how a record speaks of itself.
const ThisRecord = `this (?:adr|decision|record|document) `

var (
	// What may stand before the status.
	decoration = pattern.New(`^(?:` +
		`[^\pL~]*~~[^~]*~~` + // "~~Proposed~~ Accepted"
		`|(?:[^\n.;(]|\([^()]*\)){0,40}?(?:→|->)` + // "Proposed (2025) -> Accepted"
		`|(?s:.*?)\[[xX]\]` + // "[ ] Proposed [x] Accepted"
		`|\s*<[^>]*>` + // "<b>Accepted"
		`|\s*:\w+:` + // ":tada: Accepted"
		`)*[^\pL{]*`) // "2026-01-02 Accepted"

	// "This ADR is now accepted", "Current status: Accepted".
	introduction = pattern.New(`(?i)^\W*(?:` + ThisRecord + `(?:is|was|has been) (?:now |currently )?` +
		`|(?:current )?status\W*:)[\s*_]*`)

	partlySuperseded = pattern.New(`(?i)^(?:` +
		`(?:part(?:ial)?ly|mostly|largely)[ -](?:super[sc]e+ded|replaced|deprecated)` + // "Partly superseded"
		`|(?:super[sc]e+ded|replaced|deprecated)\W+(?:in[ -_]part|part(?:ial)?ly|partial\b))`) // "Replaced in part"

	// The " | " of "Proposed | Accepted".
	choiceSeparator = pattern.New(`^\W{0,3}[|/][\s*_]*`)

	isoDay = pattern.New(`\d{4}-\d\d-\d\d`)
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
		day := isoDay().FindString(line)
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
	status, end = l.Word(text)
	if end < len(text) {
		skip := introduction.Length(text)
		hasArrow := strings.Contains(text, "→") || strings.Contains(text, "->")
		if skip == 0 && (status == "" || hasArrow) {
			skip = decoration.Length(text)
		}
		if later, length := l.Word(text[skip:]); later != "" {
			status, start, end = later, skip, skip+length
		}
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
	other, _ := l.Word(rest[separator:])
	bothTrue := status.Stale() && other.Stale() // "Deprecated / Superseded by ADR-3"
	return other != "" && other != status && !bothTrue
}

// Word matches the longest run of leading words that is a status: "Final review" is not "Final".
func (l Lexicon) Word(text string) (status Status, length int) {
	if length := partlySuperseded.Length(text); length > 0 {
		return Accepted, length
	}
	const longest = 48
	for end := range text[:min(len(text), longest)] + " " {
		if end == 0 || continuesWord(text[min(end, len(text)):]) {
			continue
		}
		if known := l.meaning(strings.ToLower(text[:end])); known != "" {
			status, length = known, end
		}
	}
	return status, length
}

// continuesWord reports whether rest opens with a letter of a script that puts spaces between words.
func continuesWord(rest string) bool {
	const firstCJK = 0x2E80
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLetter(next) && next < firstCJK
}

// IsPartlySuperseded reports whether a status opens like "Superseded in part". Such a record is still in force.
func IsPartlySuperseded(text string) bool { return partlySuperseded.Matches(text) }

var titleStatus = pattern.New(
	`(?i:[\[(](?P<word>super[sc]eded|deprecated|rejected|withdrawn|draft)(?:[\])]| by ))` + // "Use X (draft)"
		`|[—–:-] \**(?P<word>SUPER[SC]EDED|DEPRECATED|REJECTED|WITHDRAWN)\b`) // "Use X - REJECTED"

// InTitle finds the status word of a title such as "Use X (Superseded by ADR-3)".
func InTitle(title string) (word string, start int, ok bool) {
	m, ok := titleStatus.Find(title)
	span, _ := m.GroupSpan("word")
	return m.Group("word"), span.Start, ok
}
