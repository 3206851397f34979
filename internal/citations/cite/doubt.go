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

// Doubts counts the grounds for thinking that the writer never meant a record that is in this repository today.
// There are four, and they are independent: the file, the words around the id, its layout, and its number.
func (c Citation) Doubts() int {
	doubts := 0
	for _, doubted := range []bool{c.fileIsDoubtful(), c.wordsAreDoubtful(), c.layoutIsDoubtful(), c.numberIsDoubtful()} {
		if doubted {
			doubts++
		}
	}
	return doubts
}

// Doubtful reports whether there is any such ground.
func (c Citation) Doubtful() bool { return c.Doubts() > 0 }

func (c Citation) fileIsDoubtful() bool {
	f := c.File
	if f.kind().past || f.kind().plan || f.handlesIDs() {
		return true
	}
	return !c.wasOurs() && (f.isKit() || f.isCopied() || f.mayBeInstalled())
}

func (c Citation) wordsAreDoubtful() bool {
	f := c.File
	mayBeExample := c.isQuoted() || c.hasCue() || f.exampleSections().Has(c.Start) || f.testUses[c.Ref] == inMessage
	if mayBeExample || c.KnownAbsent() || c.AbsentInFile() {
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

// mayBeMadeUp reports whether a program's string has a number far past a settled log's last, as test data does.
func (c Citation) mayBeMadeUp() bool {
	f := c.File
	if f.Prose || c.Family() <= f.lastNumber()+nextFew || !slices.ContainsFunc(f.Logs, isSettled) {
		return false
	}
	_, quoted := f.StringAt(c.Start)
	return quoted && !f.InComment(c.Start)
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

func (f *File) liesInLog() bool {
	holdsIt := func(log *records.Log) bool { return log.Dir != "." && tree.Within(f.Path, log.Dir) }
	return slices.ContainsFunc(f.Logs, holdsIt)
}

// linksToIndex reports whether the id links to its log's front page, where a small decision may be only a row.
func (c Citation) linksToIndex() bool {
	target, _, _ := strings.Cut(c.Link, "#")
	target = path.Join(path.Dir(c.File.Path), target)
	isItsPage := func(log *records.Log) bool { return slices.Contains(log.Pages, target) }
	return c.Link != "" && slices.ContainsFunc(c.File.Logs, isItsPage)
}

// mayBeForeseen reports whether a page may speak of a record that is still to come. In a settled log,
// numbers past the last are handed out before their records are written, or live on other branches.
func (c Citation) mayBeForeseen() bool {
	f := c.File
	looksAhead := (f.Prose && !f.isKit()) || path.Ext(f.Path) == ".html" // a prompt tells an agent what holds today
	if !looksAhead || c.Family() <= f.lastNumber() || !slices.ContainsFunc(f.Logs, isSettled) {
		return false
	}
	return c.isAmongNext() || !citingCue().MatchString(f.Before(c.Start, exampleReachBefore)) // "see ADR-90" is a slip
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
