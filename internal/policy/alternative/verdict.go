package alternative

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

const (
	chosenWords   = `accepted|chosen|selected|adopted|decided|winner`
	rejectedWords = `rejected|declined|discarded|dismissed|ruled out|lost|not (?:chosen|selected|accepted|adopted|taken)`
	verdictWords  = rejectedWords + `|` + chosenWords

	// "Kafka (rejected)", "Kafka [chosen: it is there already]"
	inBrackets = `[(\[]\PL{0,3}(?P<bracketed>` + verdictWords + `)\PL{0,3}?[)\]:,;—–]`

	// "Kafka: rejected", "It was rejected because…", but not "Rejected jobs are retried"
	asClause     = clauseStart + clauseLeadIn + `(?P<clause>` + verdictWords + `)` + clauseEnd
	clauseStart  = `(?:^|[.:|—–✅✓❌✗]|\s-)[ *_]*`
	clauseLeadIn = `(?:(?:status|verdict|outcome|decision|why|(?:it|this)(?: is| was)?)[ *_:]+)?`
	clauseEnd    = `[ *_]*(?:$|[.:,|(—–]|-\s|(?:because|since|for|as|due)\b)`
)

var (
	rejectedWord     = lazy.Regexp(`(?i)^(?:` + rejectedWords + `)$`)
	chosenWord       = lazy.Regexp(`(?i)^(?:` + chosenWords + `)$`)
	verdictStatement = lazy.Regexp(`(?im)` + inBrackets + `|` + asClause)
	bracketedVerdict = lazy.Regexp(`(?i)` + inBrackets)
)

// rejectedInPassing finds a rejection within an explanation. No such wording is trusted for a choice.
var rejectedInPassing = lazy.Regexp(`(?i)(?:^|[.!?*] )[*_]*(?:` + // a sentence that opens with one of:
	`rejected (?:\pL+ly|on|in|by|after|outright|here)\b` + // "Rejected on cost"
	`|why not\b` + // "Why not: it is slow"
	`|(?:reasons? for )?rejection(?: reason)?[*_]*:)` + // "Reason for rejection:"
	`|\b(?:we|was|were|but|and) (?:rejected|ruled (?:it |this )?out)\b` + // "so we ruled it out"
	`|\b(?:it|this|option|alternative|approach) (?:is rejected|lost|loses)\b` + // "this approach loses"
	`|[❌✗]`)

// rejectionLabel opens a line, whatever stands above it: "**Why not:** it is slow"
var rejectionLabel = lazy.Regexp(`(?im)^[*_]*` +
	`(?:why not\b[^:\n]{0,40}|(?:reasons? for )?rejection(?: reason)?)[*_]*:`)

var placeholder = lazy.Regexp(`(?is)` +
	`^\PL*(?:(?:none|n/a|tbd|todo|to be (?:decided|determined))(?: considered| yet)?\PL*)?$` + // "", "None yet."
	`|^["'*_ ]*(?:\{.*\}|\[[^\]]*\]|<[^>]*>)\PL*$` + // "{title of option 1}"
	`|^Describe (?:the|this) ` + // "Describe the decision here"
	`|` + regexp.QuoteMeta(records.PromptMark))

// isPlaceholder reports whether text is empty, or is what a template put there.
func isPlaceholder(text string) bool { return placeholder().MatchString(strings.TrimSpace(text)) }

// wordVerdict reads a word such as "declined".
func wordVerdict(word string) Verdict {
	switch {
	case rejectedWord().MatchString(word):
		return Rejected
	case chosenWord().MatchString(word):
		return Chosen
	}
	return Open
}

// statedVerdict returns the first verdict that text gives outright.
func statedVerdict(text string) Verdict {
	re := verdictStatement()
	m := re.FindStringSubmatch(text)
	if m == nil {
		return Open
	}
	return wordVerdict(cmp.Or(m[re.SubexpIndex("bracketed")], m[re.SubexpIndex("clause")]))
}

// explainedVerdict returns the verdict that the text about an option gives, however it is wrapped.
func explainedVerdict(text string) Verdict {
	unwrapped := strings.Join(strings.Fields(text), " ")
	if stated := cmp.Or(statedVerdict(text), statedVerdict(unwrapped)); stated != Open {
		return stated
	}
	if rejectedInPassing().MatchString(unwrapped) || rejectionLabel().MatchString(text) {
		return Rejected
	}
	return Open
}
