package cite

// This file tells which numbers a test makes up for its own use.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
)

// isTestData reports whether a test's comment speaks of a number that the test itself makes up:
//
//	write("ADR-999") // ADR-999 has no status
func isTestData(c Citation, ids []scan.ID) bool {
	f := c.File
	if !f.InTest(c.Start) {
		return false
	}
	madeUp, known := f.testData[c.Ref]
	if !known {
		madeUp = usesIDAsData(c, ids) || usesNumberAsData(c)
		f.testData[c.Ref] = madeUp
	}
	return madeUp
}

// usesIDAsData reports whether one of the file's strings holds the cited id as data.
func usesIDAsData(c Citation, ids []scan.ID) bool {
	f := c.File
	for _, id := range ids {
		if id.Ref != c.Ref {
			continue
		}
		literal, quoted := f.StringAt(id.Start)
		if !quoted {
			continue
		}
		// "# ADR-7: Title" is data, but "this breaks ADR-7" is a failure message about a real record.
		opensString := strings.TrimLeft(f.Text[literal.Start:id.Start], "#[ ") == ""
		if opensString || !c.resolves() {
			return true
		}
	}
	return false
}

// usesNumberAsData reports whether the code holds the bare number of a record
// that does not exist, as in newRecord(999).
func usesNumberAsData(c Citation) bool {
	const smallest = 100 // any test may hold a smaller number by chance
	if c.resolves() || c.Family() < smallest {
		return false
	}
	f := c.File
	found := false
	scan.Occurrences(f.Text, c.Number, func(at int) {
		start := len(strings.TrimRight(f.Text[:at], "0")) // with its padding
		end := at + len(c.Number)
		standsAlone := !scan.IsWord(f.Text, start-1) && !scan.IsWord(f.Text, end)
		if !found && standsAlone && !f.InComment(at) {
			found = true
		}
	})
	return found
}
