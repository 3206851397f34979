package cite

// This file tells an id that is only shown from one that is cited.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
)

// How much of the text around an id may make it an example.
const (
	exampleReachBefore = 100
	exampleReachAfter  = 60
)

// exampleCue matches the words that lead up to an example.
var exampleCue = lazy.Regexp(`(?i)(?:` +
	// "e.g. the record ": a strong cue reaches over some words.
	`\b(?:e\.g\b\.?|for (?:example|instance)\b|such as\b|usage:|examples?:)(?P<gap>[^;)]{0,60})` +
	// "like ADR-1 or ": a weak one reaches only over other ids.
	`|\b(?:like|format|examples?|placeholder)[^\pL(]{0,4}(?:ADR\W?\d+\W+(?:or |and )?)*` +
	`)$`)

// citingCue matches the words that lead up to a real citation: "see ", or "a cache (".
var citingCue = lazy.Regexp(`(?i)(?:\b(?:see|per|by|under|following|according to)\W*|\w \()$`)

// disclaimer matches the words that follow an example.
var disclaimer = lazy.Regexp(`(?i)` +
	// " is just an example"
	`^\W{0,3}(?:is|are) (?:just |only )?(?:an? )?` +
	`(?:fictional|fictitious|hypothetical|made.up|imaginary|example|placeholder)` +
	// " does not exist"
	`|^\W{0,3}does(?: not|n't) exist` +
	// ", ADR-2, etc."
	`|^(?:, ADR-\d+)*, (?:\.\.\.|…|etc\b)`)

// idPattern matches code that parses or prints ids.
var idPattern = lazy.Regexp(`ADR[-_ ?\[\]()]{1,6}(?:` +
	`\\\\?d|0-9\]|0\*` + // ADR-\d+, ADR-[0-9]+, ADR-0*7
	`|\{\w*:0\d|%0\d` + // ADR-{n:04}, ADR-%04d
	`)`)

// Example reports whether the citation seems to show what an id looks like.
func (c Citation) Example() bool {
	before := c.File.Before(c.Start, exampleReachBefore)
	after := c.File.After(c.End, exampleReachAfter)
	if c.isQuotedInComment(before, after) && !citingCue().MatchString(before) {
		return true
	}
	return opensExample(before) || disclaimer().MatchString(after) || c.File.handlesIDs()
}

// isQuotedInComment reports whether the id is alone in quotes, as in: // returns "ADR-7".
func (c Citation) isQuotedInComment(before, after string) bool {
	enclosedBy := func(quote string) bool {
		return strings.HasSuffix(before, quote) && strings.HasPrefix(after, quote)
	}
	isWholeDocstring := strings.HasSuffix(before, `"""`)
	inQuotes := (enclosedBy(`"`) && !isWholeDocstring) || enclosedBy("'")

	// Backticks also mark real citations, so they count only in code that is about records.
	inBackticks := enclosedBy("`") && isAboutRecords(c.File.Path)
	return (inQuotes || inBackticks) && c.File.InComment(c.Start)
}

// isAboutRecords reports whether a file has a name such as check_adr_links.py.
func isAboutRecords(file string) bool {
	return strings.Contains("-"+markdown.Slug(path.Base(file)), "-adr-")
}

// opensExample reports whether an example follows these words. One does after
// "ids such as", but not after "ids such as ours are opaque, see".
func opensExample(before string) bool {
	cue := exampleCue()
	groups := cue.FindStringSubmatch(before)
	if groups == nil {
		return false
	}
	gap := groups[cue.SubexpIndex("gap")]
	opensQuote := strings.ContainsAny(gap, "\"'`") // e.g. "see ADR-7"
	return opensQuote || !citingCue().MatchString(gap)
}
