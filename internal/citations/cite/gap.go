package cite

// This file asks what a log itself shows about a number that it lacks.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
)

// mayBeKnownGap reports whether the keepers of the log seem to know that it lacks the number.
func (c Citation) mayBeKnownGap() bool {
	return c.precedesLog() || c.isNotedInIndex() || c.mayBeClause()
}

// precedesLog reports whether the number is below the first of a log that starts late, as one from 50
// to 83 does. Such a log goes on from a parent project's, or from records that are kept elsewhere.
func (c Citation) precedesLog() bool {
	const lastUsualStart = 10
	return slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool {
		first := firstNumber(log)
		return isSettled(log) && first > lastUsualStart && c.Family() < first
	})
}

// firstNumber returns the lowest number in a log but for a template's, or 0.
func firstNumber(log *records.Log) int {
	for _, record := range log.Records {
		if record.Family() > 0 {
			return record.Family()
		}
	}
	return 0
}

// isNotedInIndex reports whether a log's own page names the number, and offers no file for it:
//
//	| ADR-7 | Sharding | Withdrawn, and the file deleted |
func (c Citation) isNotedInIndex() bool {
	return slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool {
		return c.File.resolver.notedIn(log)[c.Family()]
	})
}

// notedIn returns the numbers that a log's pages name, and neither link nor call accepted.
func (r *Resolver) notedIn(log *records.Log) map[int]bool {
	return r.noted.Get(log, func() map[int]bool {
		noted := map[int]bool{}
		var linked []int
		for _, page := range log.Pages {
			file, err := r.repo.Read(page, disk.MaxRecord)
			if err != nil {
				continue
			}
			text := scan.New(file)
			for _, id := range r.ids(text) {
				rest, _, _ := strings.Cut(text.After(id.End, longestLine), "\n")
				isInForce := fold(rest).hasAside("agreed")
				noted[id.Family()] = noted[id.Family()] || (!text.InExample(id.Start) && !isInForce)
			}
			for _, p := range text.Paths(r.needles...) {
				linked = append(linked, p.Name.Family())
			}
		}
		for _, number := range linked {
			delete(noted, number)
		}
		return noted
	})
}

// mayBeClause reports whether ADR-7.2 may be a clause of ADR-7, since no record of a settled log has such a number.
func (c Citation) mayBeClause() bool {
	isMember := func(record *records.Record) bool { return strings.Contains(record.Number, ".") }
	return strings.Contains(c.Number, ".") && slices.ContainsFunc(c.File.Logs, func(log *records.Log) bool {
		return isSettled(log) && !slices.ContainsFunc(log.Records, isMember)
	})
}
