package suite

import (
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
	if c.Upstream() != nil || !history.Loses() {
		return nil
	}
	past, err := history.Before()
	if err != nil {
		return nil // the citation is still reported, as far as today's files show
	}
	var meant []*records.Record
	for _, log := range past.LogsFor(c.File.Path) {
		candidates := log.Lookup(c.Ref)
		if c.Number == "" {
			candidates = log.Records
		}
		for _, r := range candidates {
			// ADR-0000 and docs/adr/cache.md have no number to go by, but the second has a name.
			if (c.Number != "" && r.Number != "") || r.ID == c.Text {
				meant = append(meant, r)
			}
		}
	}
	return meant
}

// Regenerate ends a finding in a generated file.
const Regenerate = "; mend the source of this file, and generate it again"

// Generated returns the generated files that may cite a record which the branch deletes.
// No other fault is reported in them, since their sources have it too, or are another project's.
func Generated(p *rule.Pass) []*cite.File {
	s := Scope(p) // the public API knows of no citation in a generated file
	// To read one package's files costs less than to ask git.
	if s.OwnsLogs && !s.History().Loses() {
		return nil
	}
	return s.Generated(s.Context, s.Paths)
}
