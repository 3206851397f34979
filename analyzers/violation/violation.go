// Package violation holds the code to the constraints that records state.
package violation

import (
	"github.com/adrvet/adrvet/analyzers/internal/constraintcheck"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/rule"
)

const doc = `hold the code to the constraints that records state

It is an error for code to break a line in the "adrvet" block of a record that
is accepted and in force. The finding is at the offending code, or at the line
when something is absent. To change the rule, supersede the record, amend the
section, or "lift" the line in a new record. For one exception, use a waiver.

Given this line in a record:

	forbid import database/sql in internal/agent  # the agent has no database

Reported, in internal/agent:

	import "database/sql"

Passes:

	import "example.com/shop/internal/client"`

// Analyzer is the violation rule.
var Analyzer = suite.Rule("violation", doc, run, constraintcheck.Analyzer, constraintcheck.Needs)

func run(p *rule.Pass) {
	set := suite.Scope(p).Constraints() // the constraint language is public as text, and not as Go types
	skipped := 0
	said := map[string]bool{} // many lines may meet the same broken package
	saidAt := map[verify.Unread]bool{}
	for _, result := range constraintcheck.Of(p) {
		if !set.Binds(result.Constraint) {
			continue
		}
		for _, v := range result.Violations {
			f := p.Errorf(v.Pos, "%s", v.Message).Until(v.End).About(v.Subject).OfBreach(result.Breach(v))
			f.Related = v.Related
			f.Private = v.Private
		}
		for _, gap := range result.Gaps {
			if !said[gap] {
				said[gap] = true
				p.Uncheckedf(result.Constraint.Pos, "%s", gap)
			}
		}
		for _, unread := range result.Unread {
			if !saidAt[unread] {
				saidAt[unread] = true
				p.Uncheckedf(unread.Pos, "%s", unread.Message)
			}
		}
		for _, note := range result.Notes {
			p.Notef("%s", note)
		}
		if result.Skipped {
			skipped++
		}
	}
	noteInapplicable(p)
	if skipped > 0 {
		p.Notef("%s not checked, since --types=false leaves out those that need types", suggest.Count(skipped, "constraint"))
	}
}
