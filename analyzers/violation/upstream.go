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
	set := suite.Scope(p).Constraints()
	for _, log := range p.Repo().AllLogs() {
		var idle []*records.Record
		for _, result := range constraintcheck.Of(p) {
			if c := result.Constraint; c.Record.Log == log && result.Inapplicable && set.Binds(c) {
				idle = append(idle, c.Record)
			}
		}
		owner := log.Dir
		if log.Upstream != "" {
			owner = "upstream " + log.Upstream
		}
		if idle != nil {
			p.Notef("left out %s of %s whose places or names are not here; see adrvet show %s",
				suggest.Count(len(idle), "constraint"), owner, idle[0])
		}
	}
}
