package violation

import (
	"github.com/adrvet/adrvet/analyzers/internal/constraintcheck"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// noteInapplicable counts the lines of each upstream that are about what is not in this repository.
func noteInapplicable(p *rule.Pass) {
	if !suite.Scope(p).OwnsLogs {
		return
	}
	for _, u := range p.Repo().Upstreams {
		var idle []*records.Record
		for _, result := range constraintcheck.Of(p) {
			if r := result.Constraint.Record; r.Log == u.Log && result.Inapplicable {
				idle = append(idle, r)
			}
		}
		if idle != nil {
			p.Notef("left out %s of upstream %s whose places or names are not here; see adrvet show %s",
				suggest.Count(len(idle), "constraint"), u.Name.Text, idle[0])
		}
	}
}
