package cite

// This file tells an id that is only shown from one that is cited.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// How much of the text around an id may make it an example.
const (
	exampleReachBefore = 100
	exampleReachAfter  = 60
	longestQuote       = 60 // on either side of the id
	longestLine        = 1000
)

// exampleCue matches the words that lead up to an example.
var exampleCue = lazy.Regexp(`(?i)(?:` +
	// "e.g. the record ": a strong cue reaches over some words.
	`\b(?:e\.g\b\.?|z\. ?b\.|p\. ?e[jx]\.|for (?:example|instance)\b|such as\b|usage:|examples?:)(?P<gap>[^;)]{0,60})` +
	// "like ADR-1 or ": a weak one reaches only over other ids.
	`|\b(?:like|format|examples?|placeholder)[^\pL(]{0,4}(?:ADR\W?\d+\W+(?:or |and )?)*` +
	`)$`)

// showsID matches the words that lead up to a sample of an id: "the ADR's number (e.g. ".
var showsID = lazy.Regexp(`\bADRs?\b[^\d\n.;]{0,24}e\.g\.,? ?\W?$`)

// citingCue matches the words that lead up to a real citation: "see ", or "a cache (".
var citingCue = lazy.Regexp(`(?i)(?:\b(?:see|per|by|under|following|according to)\W*|\w \()$`)

// openEnded matches what follows the ids of "ADR-1, ADR-2, etc."
var openEnded = lazy.Regexp(`^(?:, ADR-\d+)*, (?:\.\.\.|…|etc\b)`)

// idPattern matches code that parses or prints ids.
var idPattern = lazy.Regexp(`ADR(?:\?P?<\w+>|\?:|[-_ ?*\[\]()]|\\s){1,8}(?:` +
	`\\\\?d|0-9\]|0\*` + // ADR-\d+, ADR-(?P<n>[0-9]+), ADR-0*7
	`|\d+\[\d` + // ADR-1[0-4]
	`|\{\w*:0\d|%0\d` + // ADR-{n:04}, ADR-%04d
	`)`)

// Example reports whether the citation seems to show what an id looks like.
func (c Citation) Example() bool {
	return c.isQuoted() || c.hasCue() || c.File.holdsExamples(c.Start) || c.KnownAbsent()
}

// CertainExample reports whether the citation is an example beyond doubt, because two signs agree:
//
//	Notes like "see ADR-7" are not enough.
func (c Citation) CertainExample() bool {
	f := c.File
	if f.showsLink(c.Start) {
		return true
	}
	if c.isQuoted() {
		return c.hasCue() || c.sentence().has("quoted example cues") || f.holdsExamples(c.Start) || f.isTemplate()
	}
	if f.Prose && f.isTemplate() && f.exampleSections().Has(c.Start) {
		return true
	}
	if c.resolves() {
		before := f.Before(c.Start, exampleReachBefore)
		return strings.Contains(before, "e.g.") && showsID().MatchString(before)
	}
	if !c.hasCue() {
		return false
	}
	isToolSettings := strings.HasPrefix(path.Base(f.Path), ".") // which are often copied: .markdownlint.yml
	return isToolSettings || f.isTemplate() || f.holdsExamples(c.Start)
}

// showsLink reports whether offset is in a link that is set as code, to show how one is written.
func (f *File) showsLink(offset int) bool {
	before := f.Before(offset, longestLine)
	if !f.Prose || strings.Count(before, "`")%2 == 0 {
		return false
	}
	after, _, _ := strings.Cut(f.After(offset, longestLine), "`")
	code := before[strings.LastIndexByte(before, '`')+1:] + after
	code = strings.TrimLeft(code, "-*| ") // a whole item or row
	return strings.HasPrefix(code, "[") && strings.Contains(code, "](") && !strings.Contains(code, "\n")
}

// hasCue reports whether words such as "e.g." or "etc." mark the id.
func (c Citation) hasCue() bool {
	return opensExample(c.File.Before(c.Start, exampleReachBefore)) ||
		openEnded().MatchString(c.File.After(c.End, exampleReachAfter))
}

// holdsExamples reports whether offset is in code about ids, or below a heading such as "Worked example".
func (f *File) holdsExamples(offset int) bool {
	return f.handlesIDs() || f.exampleSections().Has(offset)
}

func (f *File) findExampleSections() source.Spans {
	if !f.Prose {
		return nil
	}
	var sections source.Spans
	for _, s := range f.Outline().Sections {
		if s.Level > 1 && !sections.Has(s.Start) && fold(s.Title.Text).has("example headings") {
			sections = append(sections, s.Span)
		}
	}
	return sections
}

// quotes are the marks that open and close a quotation.
var quotes = [][2]string{{`"`, `"`}, {"“", "”"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"‘", "’"}}

// isQuoted reports whether the id is in a short quotation in a page or a comment, as in: // returns "ADR-7".
func (c Citation) isQuoted() bool {
	f := c.File
	before := f.Before(c.Start, longestLine)
	after, _, _ := strings.Cut(f.After(c.End, longestQuote), "\n")
	if f.Prose && isSampleLine(before) {
		return true
	}
	lead, quoted := quotation(before, after)
	if !quoted {
		enclosedBy := func(mark string) bool { return strings.HasSuffix(before, mark) && strings.HasPrefix(after, mark) }
		// Backticks also mark real citations, so they count only in code that is about records.
		quoted = enclosedBy("'") || (enclosedBy("`") && !f.Prose && isAboutRecords(f.Path))
		lead = before
	}
	if !quoted || citingCue().MatchString(lead[max(0, len(lead)-exampleReachBefore):]) {
		return false
	}
	if f.Prose {
		return !opensValue().MatchString(lead)
	}
	return f.InComment(c.Start)
}

// isSampleLine reports whether a line opens as a block quotation in italics, as a sample of what to say does.
func isSampleLine(before string) bool {
	rest, ok := strings.CutPrefix(before, "> _")
	return ok && !strings.Contains(rest, "_")
}

// opensValue matches what stands before a quoted value that is no quotation: "title: " in frontmatter, or "alt=".
var opensValue = lazy.Regexp(`^\s*(?:[a-z_]+: |- )$|=$`)

// quotation reports whether a quotation opens late in before and closes in after, and returns what leads up to it.
func quotation(before, after string) (lead string, ok bool) {
	before = strings.ReplaceAll(before, `"""`, "") // a docstring's
	for _, marks := range quotes {
		open, closer := marks[0], marks[1]
		if !strings.Contains(after, closer) {
			continue
		}
		at := strings.LastIndex(before, open)
		if at < 0 || len(before)-at > longestQuote {
			continue
		}
		isOpen := !strings.Contains(before[at+len(open):], closer)
		if open == closer {
			isOpen = strings.Count(before, open)%2 == 1
		}
		if isOpen {
			return before[:at], true
		}
	}
	return "", false
}

// isAboutRecords reports whether a file has a name such as check_adr_links.py.
func isAboutRecords(file string) bool {
	return strings.Contains("-"+outline.Slug(path.Base(file)), "-adr-")
}

// opensExample reports whether an example follows these words. One does after
// "ids such as", but not after "ids such as ours are opaque, see".
func opensExample(before string) bool {
	if !fold(before).has("example cues") {
		return false // most texts need no regular expression
	}
	cue := exampleCue()
	groups := cue.FindStringSubmatch(before)
	if groups == nil {
		return false
	}
	gap := groups[cue.SubexpIndex("gap")]
	opensQuote := strings.ContainsAny(gap, "\"'`") // e.g. "see ADR-7"
	return opensQuote || !citingCue().MatchString(gap)
}
