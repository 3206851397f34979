package cite

// This file tells a list of records, which rests on none of them, from a citation.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

// Listed reports whether the citation is only an entry in a table of contents or in a list of files,
// or one end of a range.
func (c Citation) Listed() bool {
	if c.isFileEntry() || c.endsRange() {
		return true
	}
	if !c.File.isContents() {
		return false
	}
	return c.isEntry() || c.isInLongList()
}

// isInLongList reports whether the citation is one of many on its line: "ADR-1, ADR-2, ADR-4, ADR-7, ADR-9".
func (c Citation) isInLongList() bool {
	const many = 5
	return len(startingIn(c.File.Citations, c.File.line(c.Start))) >= many
}

// openingLink matches an item or a row up to a place within its first link: "- **[Cache](docs/".
var openingLink = lazy.Regexp(`^\s*(?:[-*+|]|\d+\.)[\s*_]*(?:` +
	`\[[^\]]*(?:\]\([^)]*)?` + // Markdown
	`|(?:link|xref):[^\]]*` + // AsciiDoc
	`)$`)

// FurtherReading reports whether the text only points to the record, among other links, ids or references.
func (c Citation) FurtherReading() bool {
	const reach = 2000
	f := c.File
	if c.isInLongList() || f.citesWholeLog() {
		return true
	}
	if !f.Prose {
		quote := f.Before(c.Start, 1)
		isWholeString := strings.ContainsAny(quote, `"'`) && f.After(c.End, 1) == quote
		isLinkText := strings.HasPrefix(f.After(c.End, len("</a>")), "</a>")
		return isWholeString || isLinkText || path.Ext(f.Path) == ".json" // data, and no claim about the code
	}
	lead := f.Text[f.line(c.Start).Start:c.Start]
	label, _, hasLabel := strings.Cut(lead, ":") // "**See also:** "
	if openingLink().MatchString(lead) || (hasLabel && fold(label).is("reading lists")) {
		return true
	}
	above := "\n" + f.Text[max(0, c.Start-reach):c.Start]
	at := strings.LastIndex(above, "\n#")
	if at < 0 {
		return false
	}
	heading, _, _ := strings.Cut(above[at+1:], "\n")
	return fold(strings.TrimLeft(heading, "#0123456789. ")).is("reading lists")
}

// rangeSign stands between the ends of a range. A dash with spaces may as well part two clauses.
const rangeSign = `(?: ?(?:through|\.\.\.?|[…~〜～]) ?|–)`

// These match the other half of "ADR-1 through ADR-8", or of "ADR-1~8".
var (
	rangeBefore = lazy.Regexp(`ADR[- ]?\d+` + rangeSign + `$`)
	rangeAfter  = lazy.Regexp(`^(?:` + rangeSign + `ADR[- ]?|[…–~〜～])\d`)
)

func (c Citation) endsRange() bool {
	const reach = len("ADR-000001 through ")
	before := c.File.Before(c.Start, reach)
	after := c.File.After(c.End, reach)
	mayGoOn := strings.Contains(after, "ADR") || strings.IndexAny(after, "…–~〜～") == 0
	if !strings.Contains(before, "ADR") && !mayGoOn {
		return false // most texts need no regular expression
	}
	return rangeBefore().MatchString(before) || rangeAfter().MatchString(after)
}

// isFileEntry reports whether a path is a value in a project file or in a site's settings:
//
//	<None Include="docs/adr/0007-cache.md" />
func (c Citation) isFileEntry() bool {
	f := c.File
	if !c.ByPath || f.Prose || f.InComment(c.Start) {
		return false
	}
	if literal, quoted := f.StringAt(c.Start); quoted {
		return !strings.Contains(f.Text[literal.Start:literal.End], " ")
	}
	return !citingCue().MatchString(f.Before(c.Start, exampleReachBefore))
}

// entryLead matches what stands before the record in an entry.
var entryLead = lazy.Regexp(`^(?:` +
	`[^\pL]*(?:xref:|link:)?` + // "| 7 | [ADR-7]", "- ADR-7", or a line of a toctree
	`|[^\pL]*(?:xref|link):[^\[]*\[` + // "* link:0007-cache.adoc[ADR-7]"
	`|[^\pL]*\[[^\]]*\]\(` + // "- [Cache](0007-cache.md)"
	`|\W*(?:name|title|label|text)"?\s*[:=]\s*\W?` + // `title: "ADR-7: Cache"`
	`)$`)

// isEntry reports whether the citation opens an item, a row or a line of its own.
func (c Citation) isEntry() bool {
	const reach = 200
	f := c.File
	lead := f.Before(c.Start, reach)
	if f.Prose {
		return entryLead().MatchString(lead)
	}
	inLineComment := strings.Contains(lead, "// ") || strings.Contains(lead, "# ") // which spares most files the lexer
	return !inLineComment && entryLead().MatchString(lead) && !f.InComment(c.Start)
}

// findContents reports whether the file has entries for most of some log's records, or for very many.
func (f *File) findContents() bool {
	anywhere := func(Citation) bool { return true } // which rules out most files without a look at their text
	return f.citesMuchOfLog(anywhere) && f.citesSeveral(fewestEntries) && f.citesMuchOfLog(Citation.isEntry)
}

// findWholeLog reports whether the file cites nearly every record of a large log, as a map or an export of it does.
func (f *File) findWholeLog() bool {
	const large = 20
	if len(f.Citations) < large {
		return false
	}
	cited := map[*records.Record]bool{}
	counts := map[*records.Log]int{}
	for _, c := range f.Citations {
		if c.resolves() && !cited[c.Records[0]] {
			cited[c.Records[0]] = true
			counts[c.Records[0].Log]++
		}
	}
	for log, count := range counts {
		if count >= large && 10*count >= 9*len(log.Records) {
			return true
		}
	}
	return false
}

// fewestEntries is how many records a table of contents must list.
const fewestEntries = 3

// citesMuchOfLog reports whether the citations that qualify are of most of some log's records, or of very many.
func (f *File) citesMuchOfLog(qualifies func(Citation) bool) bool {
	const many = 20
	listed := map[*records.Record]bool{}
	counts := map[*records.Log]int{}
	for _, c := range f.Citations {
		if len(c.Records) == 0 || listed[c.Records[0]] || !qualifies(c) {
			continue
		}
		record := c.Records[0]
		listed[record] = true
		counts[record.Log]++
		count := counts[record.Log]
		isMost := count >= fewestEntries && 2*count > len(record.Log.Records)
		if isMost || count >= many {
			return true
		}
	}
	return false
}

// citesSeveral reports whether the file cites at least n numbers.
func (f *File) citesSeveral(n int) bool {
	numbers := map[records.Ref]bool{}
	for _, c := range f.Citations {
		numbers[c.Ref] = true
	}
	return len(numbers) >= n
}
