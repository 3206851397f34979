package cite

// This file tells when a number that no record has may count something other than the log's records.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/records"
)

// How many records a log needs for its way of numbering to be known, and for its other habits.
const (
	settledLog = 5
	longLog    = 20
)

func (c Citation) mayBeOfOtherSeries() bool {
	isSpeltOtherwise := c.isPaddedWider() || c.isPaddedNarrowerAndLater() || c.mayBeIssue()
	hasNoFittingLog := c.File.namesRecordsByDate() || c.File.hasOnlyLoosePages()
	return isSpeltOtherwise || hasNoFittingLog || c.PageOutsideLogs() != ""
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

// isPaddedNarrowerAndLater reports whether a number is both spelt unlike a settled log's and past its last:
// ADR-050, beside records from 0001 to 0010. With no zero it is only short, unless there is another log.
func (c Citation) isPaddedNarrowerAndLater() bool {
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	isWider := func(log *records.Log) bool {
		return isSettled(log) && len(log.Records[len(log.Records)-1].Digits) > len(digits)
	}
	mayGoOnElsewhere := c.isAmongNext() && len(c.File.resolver.repo.Logs) > 1
	isUnlike := (strings.HasPrefix(digits, "0") && c.isFar()) || mayGoOnElsewhere
	return isUnlike && slices.ContainsFunc(c.File.Logs, isWider)
}

// namesRecordsByDate reports whether nearly all of the file's records are named by date, so that a number is no name.
func (f *File) namesRecordsByDate() bool {
	var dated, numbered int
	for _, log := range f.Logs {
		for _, record := range log.Records {
			if record.Number == "" {
				dated++
			} else {
				numbered++
			}
		}
	}
	const oneIn = 20 // one name in so many may only look numbered
	return dated > oneIn*numbered
}

// hasOnlyLoosePages reports whether the file's logs are a few pages in folders
// of other names, while the repository keeps a long log elsewhere.
func (f *File) hasOnlyLoosePages() bool {
	const few = 3
	isReal := func(log *records.Log) bool {
		return len(log.Records) > few || naming.IsLog(path.Base(log.Dir)) || log.Config.Path != ""
	}
	return !slices.ContainsFunc(f.Logs, isReal) && slices.ContainsFunc(f.resolver.repo.Logs, isLong)
}

func (f *File) hasSettledLog() bool { return slices.ContainsFunc(f.Logs, isSettled) }

func isSettled(log *records.Log) bool { return len(log.Records) >= settledLog }

func isLong(log *records.Log) bool { return len(log.Records) >= longLog }

// mayBeMadeUp reports whether a program's string has a number far past a settled log's last, as test data does.
func (c Citation) mayBeMadeUp() bool {
	f := c.File
	if f.Prose || !c.isFar() || !f.hasSettledLog() {
		return false
	}
	_, quoted := f.StringAt(c.Start)
	return quoted && !f.InComment(c.Start)
}
