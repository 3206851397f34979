package cite

// This file tells a list of records, which rests on none of them, from a citation.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
)

// isListed reports whether the citation is only an entry in a table of contents or in a list of files,
// or one end of a range.
func (c Citation) isListed() bool {
	f := c.File
	return c.isFileEntry() || c.endsRange() || (c.isEntry() && f.known.isContents.Get(f.findContents))
}

// isPointer reports whether a text only points to the record, among other ids, links or references.
func (c Citation) isPointer() bool {
	const many = 5
	f := c.File
	if len(startingIn(f.Citations, f.line(c.Start))) >= many {
		return true
	}
	if !f.Prose {
		return false
	}
	lead := f.Before(c.Start, longestLine)
	isItem := strings.ContainsAny(lead, "-*+|") && c.isEntry()
	if (isItem && (c.Link != "" || c.ByPath)) || fold(lead).opensWith(readingLists) {
		return true
	}
	section := f.Outline().SectionAt(c.Start)
	if section == nil || section.Level == 1 {
		return false
	}
	return fold(strings.TrimLeft(section.Text, "0123456789. ")).opensWith(readingLists)
}

// rangeOfIDs matches "ADR-1 through ADR-8" and "ADR-1..8". A dash with spaces may as well part two clauses.
var rangeOfIDs = lazy.Regexp(`ADRs?[- ]?\d+(?: ?(?:through|\.\.\.?|[…~〜～]) ?|–)(?:ADR[- ]?)?\d+`)

func (c Citation) endsRange() bool {
	const reach = len("ADR-000001 through ADR-000001")
	before := c.File.Before(c.Start, reach)
	for _, match := range rangeOfIDs().FindAllStringIndex(before+c.File.After(c.Start, reach), -1) {
		if match[0] <= len(before) && len(before) < match[1] {
			return true
		}
	}
	return false
}

// isFileEntry reports whether a path is a value in a project file or in a site's settings:
//
//	<None Include="docs/adr/0007-cache.md" />
func (c Citation) isFileEntry() bool {
	f := c.File
	if !c.ByPath || f.Prose || f.InComment(c.Start) {
		return false
	}
	literal, quoted := f.StringAt(c.Start)
	return !quoted || !strings.Contains(f.Text[literal.Start:literal.End], " ")
}

// entryLead matches what stands before the record in an entry.
var entryLead = lazy.Regexp(`^[^\pL]*(?:` + // "| 7 | [ADR-7]", "- ADR-7", or a line of a toctree
	`(?:xref|link):(?:[^\[]*\[)?` + // "* link:0007-cache.adoc[ADR-7]"
	`|\[[^\]]*\]\(` + // "- [Cache](0007-cache.md)"
	`|(?:id|name|title|label|text)"?\s*[:=]\s*\W?` + // `title: "ADR-7: Cache"`
	`)?$`)

// isEntry reports whether the citation opens an item, a row or a line of its own.
func (c Citation) isEntry() bool {
	lead := c.File.Before(c.Start, longestLine)
	next, spaced := strings.CutPrefix(c.File.After(c.End, len(" a")), " ")
	isSentence := lead == "" && spaced && "a" <= next && next <= "z" // "ADR-7 sets the limit"
	return !c.Bare && !isSentence && entryLead().MatchString(lead) && !c.File.InComment(c.Start)
}

// findContents reports whether the file has entries for most of some log's records, or for very many.
func (f *File) findContents() bool {
	const fewest, many = 3, 20
	listed := map[*records.Record]bool{}
	counts := map[*records.Log]int{}
	for _, c := range f.Citations {
		if !c.resolves() || listed[c.Records[0]] || !c.isEntry() {
			continue
		}
		log := c.Records[0].Log
		listed[c.Records[0]] = true
		counts[log]++
		if isMost := counts[log] >= fewest && 2*counts[log] > len(log.Records); isMost || counts[log] >= many {
			return true
		}
	}
	return false
}
