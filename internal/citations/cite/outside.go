package cite

// This file learns from the records themselves which numbers belong outside the repository.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
)

// mayBeOutside reports whether a long log's own records suggest that a number is another project's, or yet to come.
func (c Citation) mayBeOutside() bool {
	f := c.File
	if !slices.ContainsFunc(f.Logs, isLong) {
		return false
	}
	switch last := f.lastNumber(); {
	case f.resolver.sharesNumbers():
		return true
	case c.Family() <= last:
		return false
	case c.isAmongNext():
		return f.resolver.unknownInRecords()[c.Family()]
	}
	return c.hasFarCompany()
}

// hasFarCompany reports whether a number far past the last is not alone: a record
// cites such a number, or the file cites another. One may be a slip, but not several.
func (c Citation) hasFarCompany() bool {
	f := c.File
	isFar := func(number int) bool { return number > f.lastNumber()+nextFew }
	if slices.ContainsFunc(slices.Collect(maps.Keys(f.resolver.unknownInRecords())), isFar) {
		return true
	}
	return slices.ContainsFunc(f.Citations, func(other Citation) bool {
		return other.Family() != c.Family() && other.isFar()
	})
}

// findUnknownInRecords returns the numbers that records cite, and no record has.
func (r *Resolver) findUnknownInRecords() map[int]bool {
	unknown := map[int]bool{}
	for record := range r.repo.Records() {
		r.addUnknown(unknown, record.File.Text[record.Body.Start:record.Body.End])
	}
	return unknown
}

// findSharesNumbers reports whether the records place several numbers in other repositories:
//
//	ADR-207 and ADR-208 live in the billing repo.
//
// Such a project cites across repositories by number alone, so no missing number is surely a fault.
func (r *Resolver) findSharesNumbers() bool {
	const (
		several = 3
		reach   = 50
	)
	elsewhere := map[int]bool{}
	for record := range r.repo.Records() {
		text := record.File.Text[record.Body.Start:record.Body.End]
		scan.Occurrences(text, "repo", func(at int) {
			_, before := cutLastLine(text[max(0, at-reach):at])
			after, _, _ := strings.Cut(text[at:min(len(text), at+reach)], "\n")
			around := before + after
			if strings.Contains(around, "ADR") && fold(around).has("repository") && !fold(before).endsIn("ours") {
				r.addUnknown(elsewhere, around)
			}
		})
	}
	return len(elsewhere) >= several
}

// plainID matches "ADR-7" and "ADR 007", but not one that a cut has left short.
var plainID = lazy.Regexp(`ADR[- ]?(\d{1,6})\D`)

func (r *Resolver) addUnknown(unknown map[int]bool, text string) {
	for _, groups := range plainID().FindAllStringSubmatch(text, -1) {
		if number, err := strconv.Atoi(groups[1]); err == nil && r.logsWith[number] == nil {
			unknown[number] = true
		}
	}
}
