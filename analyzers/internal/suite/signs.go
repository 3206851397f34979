package suite

import (
	"slices"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// LeavesAlone reports whether there is a sign, and notes that it hid a finding about a citation.
func LeavesAlone(p *rule.Pass, c cite.Citation, sign string) bool {
	if sign != "" {
		Scope(p).LeaveAlone(c.IgnoredBy(sign))
	}
	return sign != ""
}

// AtBase returns the records that a citation meant at the base, if the branch may have deleted some.
func AtBase(p *rule.Pass, c cite.Citation) []*records.Record {
	history := Scope(p).History() // the public API would list the base's whole tree to answer
	if !history.Loses() {
		return nil
	}
	past, err := history.Before()
	if err != nil {
		return nil // the citation is still reported, as far as today's files show
	}
	var meant []*records.Record
	for _, log := range past.LogsFor(c.File.Path) {
		meant = append(meant, log.Lookup(c.Ref)...)
	}
	// ADR-0000 and docs/adr/2026-03-01-cache.md have no number to go by.
	return slices.DeleteFunc(meant, func(r *records.Record) bool { return r.Number == "" })
}
