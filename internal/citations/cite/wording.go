package cite

// This file reads the signs that lie in the words of a mention's own comment or paragraph.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

// around returns the nearest text on either side of a mention, within its comment or paragraph.
func (c Citation) around() (before, after string) {
	const reach = 200
	passage := c.File.PassageWithin(c.Start, reach+c.End-c.Start)
	before = c.File.Text[max(passage.Start, c.Start-reach):c.Start]
	after = c.File.Text[c.End:max(c.End, min(passage.End, c.End+reach))]
	return withoutTargets(before), withoutTargets(after)
}

// withoutTargets leaves only the text of each link, since a record's file name holds any words.
func withoutTargets(text string) string {
	before, rest, ok := strings.Cut(text, "](")
	if !ok {
		return text
	}
	_, after, _ := strings.Cut(rest, ")")
	return before + withoutTargets(after)
}

// says returns the test of whether a text makes a remark on the record.
func says(r remark) func(Citation) bool {
	return func(c Citation) bool {
		textBefore, textAfter := c.around()
		before, after := fold(textBefore), fold(textAfter)
		// In "the flag of ADR-7 was removed" and "the flag (ADR-7) was removed", it is the flag that is gone.
		isObject := before.endsIn(prepositions) && !after.endsClause()
		isParenthetical := !c.ByPath && strings.HasPrefix(textAfter, ")") && after[1:].opensWith(verbs)
		isDescribed := !isObject && !isParenthetical && after.describesAs(r)
		return before.endsIn(r.before) || isDescribed || hasAside(textAfter, r.after)
	}
}

// describesAs reports whether the words after an id make a remark on it.
// "ADR-7 is a draft for now" and "ADR-7, it is obsolete" do, but "ADR-7: Draft orders" does not.
func (w words) describesAs(r remark) bool {
	goesStraightOn := !w.endsClause()
	hasVerb := false
	for len(w) > 0 {
		if rest, ok := w.cut(r.after); ok {
			isSeveralWords := len(w)-len(rest) > 1
			standsAlone := rest.endsClause() && (hasVerb || !r.needsVerb)
			return standsAlone || isSeveralWords || (goesStraightOn && hasVerb)
		}
		if rest, ok := w.cut(verbs); ok {
			w, hasVerb = rest, true
		} else if rest, ok := w.cut(fillers); ok {
			w = rest
		} else if w.endsClause() {
			w = w[1:]
		} else {
			break
		}
	}
	return false
}

// hasAside reports whether one of the phrases stands alone in brackets or in a cell, before any further id:
//
//	ADR-7: Orders (draft)
func hasAside(after string, wanted phrases) bool {
	const longestTitle = 80
	after, _, _ = strings.Cut(after, "ADR")
	for i := range min(len(after), longestTitle) {
		if after[i] != '(' && after[i] != '|' {
			continue
		}
		if rest, ok := fold(after[i+1:]).cut(wanted); ok && rest.endsClause() {
			return true
		}
	}
	return false
}

func (c Citation) saysReplaced() bool {
	hasSuccessorBeside := func(r *records.Record) bool { return c.Beside(r.Successors()) || c.Beside(r.Heirs()) }
	return slices.ContainsFunc(c.Records, hasSuccessorBeside) || c.Beside(c.Amenders()) ||
		says(replaced)(c) || c.givesStanding()
}

// givesStanding reports whether a page's sentence goes on to the very word that the finding would use.
func (c Citation) givesStanding() bool {
	if !c.File.Prose || !c.resolves() || !c.Records[0].Standing().Stale() {
		return false
	}
	_, after := c.around()
	sentence, _, _ := strings.Cut(strings.ReplaceAll(after, "\n", " "), ". ")
	return fold(sentence).has(list(string(c.Records[0].Standing())))
}

func (c Citation) saysUnwritten() bool {
	before, _ := c.around()
	return says(unwritten)(c) || (c.ByPath && fold(before).endsIn(toCreate))
}

func (c Citation) saysProposed() bool {
	before, after := c.around()
	following := fold(after)
	return says(proposed)(c) || following.opensWith(suggests) || following.has(undecided) || fold(before).has(undecided)
}

// isHedged reports whether the words put the record in the past, in the future, or in other hands.
func (c Citation) isHedged() bool {
	before, _ := c.around()
	followsName := ownerName().MatchString(before) || (c.Family() > c.lastNumber() && acronym().MatchString(before))
	mayBeAnothers := c.named == nil && (fold(before).endsIn(hedges) || followsName)
	return mayBeAnothers || says(replaced)(c) || says(proposed)(c)
}

// ownerName matches the end of a text that may name a project: "billing's ", "follows Billing " or "acme/billing-api ".
var ownerName = lazy.Regexp(`(?:\s[\w-]+['’]s|\b[a-z]+ [A-Z][a-z]\w+|[ (][\w-]+/\w+-[\w-]+) $`)

// acronym matches "follows ACME ", but not the "TODO " that opens a comment.
var acronym = lazy.Regexp(`\b[a-z]+\.? [A-Z]{4,} $`)

// idPattern matches code that parses or prints ids: ADR-\d+, ADR-(?P<n>[0-9]+), ADR-{n:04} or ADR-%04d.
var idPattern = lazy.Regexp(`ADR(?:\?P?<\w+>|\?:|[-_ ?*\[\]()]|\\s){1,8}(?:\\\\?d|0-9\]|0\*|\{\w*:0\d|%0\d)`)

// Example reports whether the citation may only show what an id looks like.
func (c Citation) Example() bool {
	f := c.File
	handlesIDs := !f.Prose && f.known.handlesIDs.Get(func() bool { return idPattern().MatchString(f.Text) })
	return handlesIDs || c.isQuoted() || c.followsCue() || c.isInHelpExamples() || c.isInCommentsCode()
}

// isInCommentsCode reports whether the id is in a fenced block that a comment shows.
func (c Citation) isInCommentsCode() bool {
	f := c.File
	return f.InComment(c.Start) && strings.Count(f.Text[f.Passage(c.Start).Start:c.Start], "```")%2 == 1
}

// isInHelpExamples reports whether the id is in a string, below a line that says "Examples:".
func (c Citation) isInHelpExamples() bool {
	literal, quoted := c.File.StringAt(c.Start)
	return quoted && strings.Contains(strings.ToLower(c.File.Text[literal.Start:c.Start]), "examples:\n")
}

// followsCue reports whether the id closely follows words such as "e.g.", in the same clause.
func (c Citation) followsCue() bool {
	const reach = 5
	text, _ := c.around()
	before := fold(strings.TrimRight(text, ",:(` "))
	for i := len(before) - 1; i >= max(0, len(before)-reach) && before[i] != pause; i-- {
		if before[i:].opensWith(exampleCues) {
			return true
		}
	}
	return false
}

// quotation matches a short one that is still open at the end of a text.
var quotation = lazy.Regexp(`(?:(?:^|[^\w"=])"|[“„«「])(?:[^\s"”“»」][^"”“»」]{0,40})?$`)

// isQuoted reports whether the id is in a quotation in a page or a comment, as in: // returns "ADR-7".
func (c Citation) isQuoted() bool {
	before, _ := c.around()
	opening := quotation().FindStringIndex(before)
	isText := c.File.Prose || c.File.InComment(c.Start)
	return isText && opening != nil && !fold(before[:opening[0]]).endsIn(citingCues)
}
