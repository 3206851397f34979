package cite

// This file weighs a citation of a record that does not exist.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/records"
)

// KnownAbsent reports whether the text itself says that there is no such record:
//
//	ADR-7 (to be written) will settle this.
func (c Citation) KnownAbsent() bool {
	s := c.sentence().aroundList()
	return s.before.endsIn("absent before") || s.after.describes("absent after") || c.opensRange()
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
	mayBeOtherSeries := c.Stray() != "" || c.isPaddedWider() || c.isPaddedNarrowerAndFar() || f.hasOnlyDatedRecords()
	return mayBeOtherSeries || f.isKit() || f.isCopied() || c.mayBeForeign(s) || c.mayBeIssue() || c.endsRange()
}

// Unwritten reports whether a plan or a dated page cites one of the next few numbers, for a record that it foresees.
func (c Citation) Unwritten() bool {
	const few = 10
	k := c.File.kind()
	ahead := c.Family() - c.File.lastNumber()
	return (k.past || k.plan) && 0 < ahead && ahead <= few && c.File.lastNumber() > 0 && !c.wasOurs()
}

// NamesIssue reports whether the number is written as an issue's is, and lies far beyond the records'.
func (c Citation) NamesIssue() bool { return c.mayBeIssue() && c.Family() > 2*c.File.lastNumber() }

// mayBeIssue reports whether the number is written as an issue's is: "the pre-ADR #2252 bug", or "ADR-422-1".
func (c Citation) mayBeIssue() bool {
	const fewestDigits = 3
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	hasHash := c.File.Before(c.Digits.Start, 1) == "#"
	hasPart := naming.DashedPart(c.File.After(c.Digits.End, len("-123 "))) != ""
	return (hasHash || hasPart) && len(digits) >= fewestDigits && digits[0] != '0'
}

// lastNumber returns the highest number in the logs that govern the file.
func (f *File) lastNumber() int {
	last := 0
	for _, log := range f.Logs {
		if n := len(log.Records); n > 0 {
			last = max(last, log.Records[n-1].Family())
		}
	}
	return last
}

// isPaddedWider reports whether a number has more zeros than the log writes, and so may be of
// another series: ADR-0011, beside records that are named like 007-cache.md.
func (c Citation) isPaddedWider() bool {
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	if !strings.HasPrefix(digits, "0") {
		return false
	}
	logPads := false
	for _, log := range c.File.Logs {
		for _, record := range log.Records {
			if len(record.Digits) >= len(digits) {
				return false
			}
			logPads = logPads || strings.HasPrefix(record.Digits, "0")
		}
	}
	return logPads
}

// isPaddedNarrowerAndFar reports whether a number is both spelt unlike a settled
// log's and far past its last: ADR-050, beside records from 0001 to 0010.
func (c Citation) isPaddedNarrowerAndFar() bool {
	const (
		settled = 5
		far     = 10
	)
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	isWider := func(log *records.Log) bool {
		return len(log.Records) >= settled && len(log.Records[len(log.Records)-1].Digits) > len(digits)
	}
	isFar := c.Family() > c.File.lastNumber()+far
	return digits[0] == '0' && isFar && slices.ContainsFunc(c.File.Logs, isWider)
}

// hasOnlyDatedRecords reports whether the file's logs name their records by date, so that a number is no name of one.
func (f *File) hasOnlyDatedRecords() bool {
	dated := false
	for _, log := range f.Logs {
		for _, record := range log.Records {
			if record.Number != "" {
				return false
			}
			dated = true
		}
	}
	return dated
}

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
	`) $`)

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
