package relation

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

var (
	dateAfterStatus = pattern.New(`^[\s*_]*(?:(?:on )?\(?\d{4}-\d\d-\d\d\)?)?[\s,:/—–-]*`)
	wordAfterStatus = pattern.New(`^[\s*_.,:(（：—–→-]*(?:\p{Ll}{1,8}:?\s+|See\s+)?`)

	limitedScope = pattern.New(`(?i)\b(?:in part|part(?:ial)?ly|partial` +
		`|for [^.;\n]* only|only (?:for|in|on|where)` + // "for the web client only"
		`)|[—–(,] ?[a-z ]{1,30} only[*_]*(?:$|[.;,)\n]| [—–])`) // "(storage model only)"

	placeholder = pattern.New(`(?i)^\W*(?:$|none|nothing|n/?a\b|null|no\b|tbd|ADR-[NX]+)`)

	linkOrID = pattern.New(`\[[^\]]*\]\([^):]*\)|ADR[- ]\d`)

	// What shows that the next record is no successor: "Related:", "It amends".
	otherRelation = pattern.New(`(?i)\b(?:relate[sd]|see also|references?|depends on|builds on` +
		`|super[sc]edes|replaces|amends|extends)\b`)

	selfSuperseded = pattern.New(`(?i)\b(?:this (?:\w+ ){0,3}?(?:adr|decision|record|document) |these [\w ]{1,30}? )` +
		`(?:is|was|are|were|has been|have been) (?:now )?(?:super[sc]e+ded|replaced) by\s+`)
)

// SkipDate measures what parts a status from a phrase: the " on 2026-01-02, "
// of "Accepted on 2026-01-02, later superseded by ADR-3".
func SkipDate(afterStatus string) int { return dateAfterStatus.Length(afterStatus) }

// SkipPreposition measures what joins a status in any language to its
// successor: the " durch " of "Ersetzt durch ADR-3".
func SkipPreposition(afterStatus string) int {
	length := wordAfterStatus.Length(afterStatus)
	if otherRelation.Matches(afterStatus[:length]) {
		return 0
	}
	return length
}

// LeavesInForce reports whether a status says in plain words that some of the
// record still holds, as "Superseded by ADR-9; the rest stands" does.
func LeavesInForce(status string) bool {
	return limitedScope.Matches(status) || restStands.Matches(status)
}

// IsPlaceholder reports whether a value names nothing, as "none" and "ADR-NNN" do.
func IsPlaceholder(value string) bool { return placeholder.Matches(value) }

// InBanner finds the successor in a paragraph such as "Superseded. Read ADR-9 instead."
func InBanner(words lexicon.Lexicon, text string) (start int, ok bool) {
	status, _, end := words.Status(text)
	if status != lexicon.Superseded || strings.Contains(text, "no successor") {
		return 0, false
	}
	m, ok := linkOrID.Find(text[end:])
	return end + m.Start, ok && !otherRelation.Matches(text[end:end+m.Start])
}

// InBody returns the offset of the successor in each of the first sentences
// such as "This decision was replaced by ADR-9".
func InBody(body string) []int {
	const most = 8
	var starts []int
	offset := 0
	for line := range strings.Lines(body) {
		if strings.Contains(strings.ToLower(line), "ed by") { // the expression is too slow for every line
			for _, span := range selfSuperseded().FindAllStringIndex(line, most-len(starts)) {
				successor := strings.TrimLeft(body[offset+span[1]:], " \t\n\f\r") // it may be on a later line
				starts = append(starts, len(body)-len(successor))
			}
		}
		offset += len(line)
	}
	return starts
}
