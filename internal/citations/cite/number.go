package cite

// This file reads the signs that lie in a number which no record has.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
)

// nextFew is how many numbers may be handed out ahead of their records.
const nextFew = 10

// lastNumber returns the highest number in the logs that the citation was looked up in.
func (c Citation) lastNumber() int { return lastNumberIn(c.Logs()) }

func lastNumberIn(logs []*records.Log) int {
	last := 0
	for _, log := range logs {
		if n := len(log.Records); n > 0 {
			last = max(last, log.Records[n-1].Family())
		}
	}
	return last
}

// isFar reports whether a number is a large one that some logs are nowhere near.
func isFar(number int, logs []*records.Log) bool {
	const large = 100
	return number >= large && number > lastNumberIn(logs)+nextFew
}

// isOfOtherTime reports whether a page cites a number that may be right for the time that it speaks of.
// A plan foresees the next few records. A dated page does too, and remembers those that are gone.
func (c Citation) isOfOtherTime() bool {
	ahead := c.Family() - c.lastNumber()
	if c.Historical() {
		return ahead <= nextFew && lang.Of(c.File.Path).Kind != lang.Program
	}
	return c.isPlanned() && 0 < ahead && ahead <= nextFew
}

// isNewNumber reports whether a page may speak of a record that is still to come, or is on another branch.
// A log of a few records is too young to tell.
func (c Citation) isNewNumber() bool {
	const few = 4
	isGrown := func(log *records.Log) bool { return len(log.Records) > few }
	return c.File.Prose && c.Family() > c.lastNumber() && slices.ContainsFunc(c.Logs(), isGrown)
}

// isOddNumber reports whether a number is spelt as no record's is, and so may count something else.
func (c Citation) isOddNumber() bool {
	if c.named != nil && (c.Link == "" || defaultBranchURL().MatchString(c.Link)) {
		return false // it says that it is a record, and whose
	}
	if c.Prefix != "" || c.ByPath || c.Bare {
		return true
	}
	digits := c.File.Text[c.Digits.Start:c.Digits.End]
	mayBeIssue := c.File.Before(c.Digits.Start, 1) == "#" && isFar(c.Family(), c.Logs())
	isOdd := false
	for _, log := range c.Logs() {
		if slices.ContainsFunc(log.Records, func(r *records.Record) bool { return isSpeltLike(digits, r) }) {
			return mayBeIssue
		}
		isOdd = isOdd || len(log.Records) > 0
	}
	return isOdd
}

// isSpeltLike reports whether some digits could be those of a record's neighbour.
// Writers drop a record's leading zeros, but seldom add any.
func isSpeltLike(digits string, r *records.Record) bool {
	if r.Number == "" || (strings.Contains(digits, ".") && !strings.Contains(r.Number, ".")) {
		return false
	}
	addsZeros := digits[0] == '0' && strings.HasPrefix(r.Digits, "0") && len(digits) > len(r.Digits)
	return !addsZeros
}
