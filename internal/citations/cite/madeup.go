package cite

// This file tells which numbers a test makes up for its own use.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records/source"
)

// A testUse is what the code of a test does with a number that its comments cite.
type testUse int

const (
	unused    testUse = iota
	inMessage         // "names must be short (ADR-7)", of a record that does not exist
	asData
)

// isTestData reports whether a test's comment speaks of a number that the test itself makes up:
//
//	write("ADR-999") // ADR-999 has no status
func isTestData(c Citation, ids []scan.ID) bool {
	f := c.File
	if !f.InTest(c.Start) {
		return false
	}
	use, known := f.testUses[c.Ref]
	if !known {
		use = useInStrings(c, ids)
		if use == unused && usesNumberAsData(c) {
			use = asData
		}
		f.testUses[c.Ref] = use
	}
	return use == asData
}

// useInStrings returns what the file's strings do with the cited id.
func useInStrings(c Citation, ids []scan.ID) testUse {
	f := c.File
	use := unused
	for _, id := range ids {
		if id.Ref != c.Ref {
			continue
		}
		literal, quoted := f.StringAt(id.Start)
		if !quoted {
			continue
		}
		// "# ADR-7: Title" is data, but "this breaks ADR-7" is a failure message.
		opensString := strings.TrimLeft(f.Text[literal.Start:id.Start], "#[ ") == ""
		switch {
		case c.resolves() && opensString:
			return asData
		case c.resolves():
		case f.isMessage(literal):
			use = inMessage
		default:
			return asData
		}
	}
	return use
}

// isMessage reports whether a string is a test's title or what it says on failing.
func (f *File) isMessage(literal source.Span) bool {
	const reach, longest = 60, 400
	text := f.Text[literal.Start:literal.End]
	isSentence := len(text) < longest && strings.Contains(text, " ") && !strings.Contains(text, "\n")
	if !isSentence || isAboutRecords(f.Path) {
		return false
	}
	return fold(text).has("assertion") || fold(f.Before(literal.Start, reach)).has("reporters")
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
