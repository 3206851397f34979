package violation

import (
	"github.com/adrvet/adrvet/analyzers/internal/constraintcheck"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// noteUpstreams counts the lines of each upstream that bind nothing here. None of them is this repository's fault.
func noteUpstreams(p *rule.Pass) {
	if !suite.Scope(p).OwnsLogs {
		return
	}
	for _, u := range p.Repo().Upstreams {
		var idle, unread []*records.Record
		for _, result := range constraintcheck.Of(p) {
			if r := result.Constraint.Record; r.Log == u.Log && result.Inapplicable {
				idle = append(idle, r)
			}
		}
		if idle != nil {
			p.Notef("left out %s of upstream %s whose places or names are not here; see adrvet show %s",
				suggest.Count(len(idle), "constraint"), u.Name.Text, idle[0])
		}
		if u.Log != nil {
			unread = unreadable(p, u.Log)
		}
		if unread != nil {
			p.Notef("cannot read all of %s of upstream %s, and what is not read binds nothing; see adrvet show %s",
				suggest.Count(len(unread), "record"), u.Name.Text, unread[0])
		}
	}
}

// unreadable returns the records that may have a constraint in force which could not be read.
func unreadable(p *rule.Pass, log *records.Log) (found []*records.Record) {
	set := suite.Scope(p).Constraints()
	for _, r := range log.Records {
		if r.Unreadable || (r.Enforceable() && len(set.Blocks(r).Problems) > 0) {
			found = append(found, r)
		}
	}
	return found
}
