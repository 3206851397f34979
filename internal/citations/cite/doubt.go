package cite

// This file weighs a citation of a record that does not exist.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// KnownAbsent reports whether the text itself says that there is no such record:
//
//	ADR-7 (to be written) will settle this.
func (c Citation) KnownAbsent() bool {
	s := c.sentence().aroundList()
	return s.before.endsIn("absent before") || s.after.describes("absent after") || c.opensRange() || c.opensTask()
}

// opensTask reports whether the id is itself a thing to do: "- [ ] ADR-7: Sharding".
func (c Citation) opensTask() bool {
	lead := strings.TrimRight(c.File.Before(c.Start, len("[ ] **")), "*")
	rest := strings.TrimLeft(c.File.After(c.End, len("**:")), "*")
	return strings.HasSuffix(lead, "[ ] ") && strings.HasPrefix(rest, ":")
}

// opensRange reports whether the id is the first of those to come: "new records are ADR-24+".
func (c Citation) opensRange() bool {
	rest, hasPlus := strings.CutPrefix(c.File.After(c.End, len("+x")), "+")
	return hasPlus && !scan.IsWord(rest, 0)
}

// AbsentInFile reports whether the file says so anywhere, of a number that no record has.
func (c Citation) AbsentInFile() bool { return c.File.absent()[c.Ref] }

// findAbsent returns the numbers that the file somewhere says are not records.
func (f *File) findAbsent() map[records.Ref]bool {
	absent := map[records.Ref]bool{}
	for _, c := range f.Citations {
		if !c.resolves() && c.KnownAbsent() {
			absent[c.Ref] = true
		}
	}
	return absent
}

// Doubtful reports whether the writer may never have meant a record that is in this repository today.
func (c Citation) Doubtful() bool {
	f := c.File
	fileIsDoubtful := f.kind().past || f.kind().plan
	numberIsDoubtful := c.AbsentInFile() || f.testUses[c.Ref] == inMessage
	if fileIsDoubtful || numberIsDoubtful || c.ByPath || c.Prefix != "" || c.Example() {
		return true
	}
	s := c.sentence().aroundList()
	mayBeUnwritten := s.before.endsIn("unwritten before") || s.after.describes("unwritten after")
	mayTellOfGap := f.Prose && s.has("absent anywhere")
	if mayBeUnwritten || mayTellOfGap || s.looksBack() {
		return true
	}
	if c.wasOurs() {
		return false
	}
	mayBeAnothers := f.isKit() || f.isCopied() || c.mayBeForeign(s) || c.mayBeOutside()
	mayBeToCome := c.mayBeForeseen() || c.isTabulated()
	mayBeNoRecord := c.mayBeOfOtherSeries() || c.endsRange() || c.linksToIndex()
	return mayBeAnothers || mayBeToCome || mayBeNoRecord || c.mayBeKnownGap()
}

// isTabulated reports whether an id with no link is in a table, a heading or a catalogue, or opens an item.
// That is where pages hand out numbers to come, and list those of other projects:
//
//	| Sharding | ADR-7 | Q3 |
func (c Citation) isTabulated() bool {
	f := c.File
	if !f.Prose {
		return path.Ext(f.Path) == ".json" && (f.citesWholeLog() || f.liesInLog())
	}
	lead := strings.TrimLeft(f.Before(c.Start, longestLine), " \t>")
	inRowOrHeading := strings.HasPrefix(lead, "|") || strings.HasPrefix(lead, "#")
	opensItem := strings.TrimLeft(lead, "*_[") != "" && c.isEntry()
	return c.Link == "" && (inRowOrHeading || opensItem)
}

func (f *File) liesInLog() bool {
	return slices.ContainsFunc(f.Logs, func(log *records.Log) bool { return log.Dir != "." && tree.Within(f.Path, log.Dir) })
}

// linksToIndex reports whether the id links to its log's front page, where a small decision may be only a row.
func (c Citation) linksToIndex() bool {
	target, _, _ := strings.Cut(c.Link, "#")
	target = path.Join(path.Dir(c.File.Path), target)
	isItsPage := func(log *records.Log) bool { return slices.Contains(log.Pages, target) }
	return c.Link != "" && slices.ContainsFunc(c.File.Logs, isItsPage)
}

// mayBeForeseen reports whether a page may speak of a record that is still to come. In a long log,
// the next few numbers are handed out before their records are written, or live on other branches.
func (c Citation) mayBeForeseen() bool {
	f := c.File
	isPage := f.Prose || path.Ext(f.Path) == ".html"
	return isPage && c.isAmongNext() && slices.ContainsFunc(f.Logs, isLong)
}

// nextFew is how many numbers may be handed out ahead of their records.
const nextFew = 10

// isAmongNext reports whether the number is one of the next few after the last record's.
func (c Citation) isAmongNext() bool {
	last := c.File.lastNumber()
	return 0 < last && last < c.Family() && c.Family() <= last+nextFew
}

// OfAnotherTime reports whether a page of another time cites a number that may be right for that time.
// A plan foresees the next few records. A dated page does too, and remembers those that are gone.
func (c Citation) OfAnotherTime() bool {
	k := c.File.kind()
	foresees := (k.past || k.plan) && c.isAmongNext()
	remembers := k.past && c.File.Prose && c.Family() < c.File.lastNumber()
	return (foresees || remembers) && !c.wasOurs()
}

// InTranscript reports whether the citation is in a program's journal, which nobody will edit.
func (c Citation) InTranscript() bool { return path.Ext(c.File.Path) == ".jsonl" }

// wasOurs reports whether an archived record had the number, or it has been retired.
func (c Citation) wasOurs() bool {
	return slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool {
		return log.Archive.Lookup(c.Ref) != nil || log.Config.Retired.Contains(c.Family())
	})
}

// ownerName matches the end of a text that may name a project.
var ownerName = lazy.Regexp(`(?:` +
	`(?:^|\s)[\w-]+['’]s` + // "billing's "
	`|\b[a-z]+ [A-Z][a-z]\w+` + // "follows Billing "
	`|(?:^|[ (])[\w-]+/[\w-]*[a-z]-[a-z][\w-]*` + // "acme/billing-api "
	`) $|(?:^|[ (])[a-z][\w-]*:$`) // or "billing:", with no space

// ownerAfter matches the start of a text that may name a project: " in Billing".
var ownerAfter = lazy.Regexp(`^ (?:in|of|from) \p{Lu}\pL+(?:[\s),]|\.\s|\.?$)`)

// mayBeForeign reports whether the words around the id may give it to another project.
func (c Citation) mayBeForeign(s sentence) bool {
	if s.before.endsIn("elsewhere before") || s.has("elsewhere anywhere") || s.after.namesRepository() {
		return true
	}
	const reach = 40
	if ownerAfter().MatchString(c.File.After(c.End, reach)) {
		return true
	}
	before := strings.TrimRight(c.File.Before(c.Start, exampleReachBefore), "*_`[")
	return ownerName().MatchString(before) && !citingCue().MatchString(before)
}

// namesRepository reports whether the words open like "in the billing repository".
func (w words) namesRepository() bool {
	const longest = 6
	rest, _ := w.predicate()
	fields := strings.Fields(string(rest))
	if len(fields) == 0 || !fold(fields[0]).is("whereabouts") {
		return false
	}
	place := fold(strings.Join(fields[:min(len(fields), longest)], " "))
	return place.has("repository") && !place.has("ours")
}
