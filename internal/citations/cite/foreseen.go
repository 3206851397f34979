package cite

// This file tells when a page may cite a record that is yet to come, or is long gone.

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// mayBeForeseen reports whether a page may speak of a record that is still to come. In a settled log,
// numbers past the last are handed out before their records are written, or live on other branches.
func (c Citation) mayBeForeseen() bool {
	f := c.File
	looksAhead := (f.Prose && !f.instructs()) || path.Ext(f.Path) == ".html"
	if !looksAhead || c.Family() <= f.lastNumber() || !f.hasSettledLog() {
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

// isFar reports whether the number lies beyond those.
func (c Citation) isFar() bool { return c.Family() > c.File.lastNumber()+nextFew }

// OfAnotherTime reports whether a page of another time cites a number that may be right for that time.
// A plan foresees the next few records. A dated page does too, and remembers those that are gone.
func (c Citation) OfAnotherTime() bool {
	k := c.File.kind()
	foresees := (k.past || k.plan) && c.isAmongNext()
	top, _, _ := strings.Cut(c.File.Path, "/")
	isSurelyPast := c.File.Role.Has(tree.Dated) || (k.past && naming.HoldsDocs(top)) // services/audit may be a feature
	remembers := isSurelyPast && c.File.Prose && c.Family() < c.File.lastNumber()
	return (foresees || remembers) && !c.wasOurs()
}
