package alternative

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records"
)

const (
	chosenWords   = `accepted|chosen|selected|adopted|decided|winner`
	rejectedWords = `rejected|declined|discarded|dismissed|ruled out|lost|not (?:chosen|selected|accepted|adopted|taken)`
	verdictWords  = rejectedWords + `|` + chosenWords

	// "Kafka (rejected)", "Kafka [chosen: it is there already]"
	inBrackets = `[(\[]\PL{0,3}(?P<verdict>` + verdictWords + `)\PL{0,3}?[)\]:,;—–]`

	// "Kafka: rejected", "It was rejected because…", but not "Rejected jobs are retried"
	asClause     = clauseStart + clauseLeadIn + `(?P<verdict>` + verdictWords + `)` + clauseEnd
	clauseStart  = `(?:^|[.:|—–✅✓❌✗]|\s-)[ *_]*`
	clauseLeadIn = `(?:(?:status|verdict|outcome|decision|why|(?:it|this)(?: is| was)?)[ *_:]+)?`
	clauseEnd    = `[ *_]*(?:$|[.:,|(—–]|-\s|(?:because|since|for|as|due)\b)`
)

var (
	rejectedWord     = pattern.New(`(?i)^(?:` + rejectedWords + `)$`)
	chosenWord       = pattern.New(`(?i)^(?:` + chosenWords + `)$`)
	verdictStatement = pattern.New(`(?im)` + inBrackets + `|` + asClause)
	bracketedVerdict = pattern.New(`(?i)` + inBrackets)
)

// rejectedInPassing finds a rejection within an explanation. No such wording is trusted for a choice.
var rejectedInPassing = pattern.New(`(?i)(?:^|[.!?*] )[*_]*(?:` + // a sentence that opens with one of:
	`rejected (?:\pL+ly|on|in|by|after|outright|here)\b` + // "Rejected on cost"
	`|why not\b` + // "Why not: it is slow"
	`|(?:reasons? for )?rejection(?: reason)?[*_]*:)` + // "Reason for rejection:"
	`|\b(?:we|was|were|but|and) (?:rejected|ruled (?:it |this )?out)\b` + // "so we ruled it out"
	`|\b(?:it|this|option|alternative|approach) (?:is rejected|lost|loses)\b` + // "this approach loses"
	`|[❌✗]`)

// rejectionLabel opens a line, whatever stands above it: "**Why not:** it is slow"
var rejectionLabel = pattern.New(`(?im)^[*_]*` +
	`(?:why not\b[^:\n]{0,40}|(?:reasons? for )?rejection(?: reason)?)[*_]*:`)

var placeholder = pattern.New(`(?is)` +
	`^\PL*(?:(?:none|n/a|tbd|todo|to be (?:decided|determined))(?: considered| yet)?\PL*)?$` + // "", "None yet."
	`|^["'*_ ]*(?:\{.*\}|\[[^\]]*\]|<[^>]*>)\PL*$` + // "{title of option 1}"
	`|^Describe (?:the|this) ` + // "Describe the decision here"
	`|` + regexp.QuoteMeta(records.PromptMark))

// isPlaceholder reports whether text is empty, or is what a template put there.
func isPlaceholder(text string) bool { return placeholder.Matches(strings.TrimSpace(text)) }

// wordVerdict reads a word such as "declined".
func wordVerdict(word string) Verdict {
	switch {
	case rejectedWord.Matches(word):
		return Rejected
	case chosenWord.Matches(word):
		return Chosen
	}
	return Open
}

// statedVerdict returns the first verdict that text gives outright.
func statedVerdict(text string) Verdict {
	m, _ := verdictStatement.Find(text)
	return wordVerdict(m.Group("verdict"))
}

// explainedVerdict returns the verdict that the text about an option gives, however it is wrapped.
func explainedVerdict(text string) Verdict {
	unwrapped := printable.OneLine(text)
	if stated := cmp.Or(statedVerdict(text), statedVerdict(unwrapped)); stated != Open {
		return stated
	}
	if rejectedInPassing.Matches(unwrapped) || rejectionLabel.Matches(text) {
		return Rejected
	}
	return Open
}
