package enforcement

import (
	"slices"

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
	past := p.Compare(log)
	if past == nil {
		return
	}
	for w := range p.Waivers() {
		holdsIt := func(r *records.Record) bool { return r.Path == w.Pos.Filename }
		if slices.ContainsFunc(unenforced, holdsIt) {
			p.KeepWaivers() // it is needed until its change is in the base
		}
	}
	for _, r := range unenforced {
		old := past.Was(r)
		if old != nil && old.Outcome() == records.Accepted && enforcedby.Mode(old) == enforcedby.Enforced {
			p.Errorf(r.Pos("enforcement", "status"),
				"%s was enforced, and has been relaxed; restore that, supersede the record, or add a waiver with the reason", r).
				About(r.ID).
				OfChange(old.File.Text, r.Get("enforcement").String())
		}
	}
}
