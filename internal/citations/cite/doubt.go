package cite

// This file weighs a citation of a record that does not exist.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records"
)

// A Doubt is how likely it is that the writer never meant a record that is in this repository today.
type Doubt int

// The degrees of doubt.
const (
	NoDoubt Doubt = iota
	SomeDoubt
	MuchDoubt
)

// Doubt weighs four grounds: the file, the words around the id, its layout, and its number.
// Two make for much doubt, unless the page is one that readers and agents act on.
func (c Citation) Doubt() Doubt {
	switch grounds := c.countGrounds(); {
	case grounds == 0:
		return NoDoubt
	case grounds == 1 || c.File.instructs():
		return SomeDoubt
	}
	return MuchDoubt
}

func (c Citation) countGrounds() int {
	doubts := 0
	for _, doubted := range []bool{c.fileIsDoubtful(), c.wordsAreDoubtful(), c.layoutIsDoubtful(), c.numberIsDoubtful()} {
		if doubted {
			doubts++
		}
	}
	return doubts
}

// Doubtful reports whether there is any ground for doubt.
func (c Citation) Doubtful() bool { return c.Doubt() != NoDoubt }

func (c Citation) fileIsDoubtful() bool {
	f := c.File
	if f.kind().past || f.kind().plan || f.handlesIDs() {
		return true
	}
	return !c.wasOurs() && (f.isTemplate() || f.isCopied() || f.mayBeInstalled())
}

func (c Citation) wordsAreDoubtful() bool {
	f := c.File
	mayBeExample := c.isQuoted() || c.hasCue() || f.exampleSections().Has(c.Start) || f.testUses[c.Ref] == inMessage
	if mayBeExample || c.AbsentInFile() {
		return true
	}
	s := c.sentence().aroundList()
	mayBeUnwritten := s.before.endsIn("unwritten before") || s.after.describes("unwritten after")
	mayTellOfGap := f.Prose && s.has("absent anywhere")
	if mayBeUnwritten || mayTellOfGap || s.looksBack() {
		return true
	}
	return !c.wasOurs() && c.mayBeForeign(s)
}

func (c Citation) layoutIsDoubtful() bool {
	if c.ByPath {
		return true
	}
	return !c.wasOurs() && (c.isTabulated() || c.endsRange() || c.linksToIndex())
}

func (c Citation) numberIsDoubtful() bool {
	if c.Prefix != "" {
		return true
	}
	if c.ByPath || c.wasOurs() { // a path says whose number it is
		return false
	}
	return c.mayBeOutside() || c.mayBeOfOtherSeries() || c.mayBeForeseen() || c.mayBeKnownGap() || c.mayBeMadeUp()
}

// isTabulated reports whether an id with no link is in a table, a heading or a catalogue, or opens an item.
// That is where pages hand out numbers to come, and list those of other projects:
//
//	| Sharding | ADR-7 | Q3 |
func (c Citation) isTabulated() bool {
	f := c.File
	switch extension := path.Ext(f.Path); {
	case extension == ".html":
		return !f.InComment(c.Start) // a rendered page, whose layout is not read
	case !f.Prose:
		return f.liesInLog() || (extension == ".json" && f.citesWholeLog())
	}
	lead := strings.TrimLeft(f.Before(c.Start, longestLine), " \t>")
	inRowOrHeading := strings.HasPrefix(lead, "|") || strings.HasPrefix(lead, "#")
	opensItem := strings.TrimLeft(lead, "*_[") != "" && c.isEntry()
	return c.Link == "" && (inRowOrHeading || opensItem)
}

// linksToIndex reports whether the id links to its log's front page, where a small decision may be only a row.
func (c Citation) linksToIndex() bool {
	target, _, _ := strings.Cut(c.Link, "#")
	target = path.Join(path.Dir(c.File.Path), target)
	isItsPage := func(log *records.Log) bool { return slices.Contains(log.Pages, target) }
	return c.Link != "" && slices.ContainsFunc(c.File.Logs, isItsPage)
}

// InTranscript reports whether the citation is in a program's journal, which nobody will edit.
func (c Citation) InTranscript() bool { return path.Ext(c.File.Path) == ".jsonl" }

// wasOurs reports whether an archived record had the number, or it has been retired.
func (c Citation) wasOurs() bool {
	return slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool {
		return log.Archive.Lookup(c.Ref) != nil || log.Config.Retired.Contains(c.Family())
	})
}
