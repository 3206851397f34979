package enforcement

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkRelaxed reports the records in force that were enforced at the base, and no longer are.
func checkRelaxed(p *rule.Pass, log *records.Log) {
	var unenforced []*records.Record
	for _, r := range log.Records {
		if r.Standing() == records.Accepted && enforcedby.Mode(r) != enforcedby.Enforced {
			unenforced = append(unenforced, r)
		}
	}
	if len(unenforced) == 0 {
		return // without asking for history
	}
	past := suite.Before(p, log)
	for _, r := range unenforced {
		if f := suite.Scope(p).File(r.Path); f != nil && len(f.Waivers()) > 0 {
			p.KeepWaivers() // one is needed until its change is in the base
		}
		if past == nil {
			continue
		}
		old := past.Was(r)
		if old != nil && old.Outcome() == records.Accepted && enforcedby.Mode(old) == enforcedby.Enforced {
			p.Errorf(r.Pos("enforcement", "status"),
				"%s was enforced, and has been relaxed; restore that, supersede the record, or add a waiver with the reason", r).
				About(r.ID).
				OfChange(old.File.Text, r.Get("enforcement").String())
		}
	}
}
