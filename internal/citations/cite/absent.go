package cite

// This file tells when a text itself says that there is no such record.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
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
