// Package prompts reports the prompts of a new record that nobody has filled in.
package prompts

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report the prompts of a new record that nobody has filled in

"adrvet new" marks what it could not write with "TODO(adrvet):". Each mark is a
warning while the record is proposed and an error once it is accepted, so
"adrvet accept" refuses the record. A rejected or abandoned record may keep them.

Reported:

	## Context

	TODO(adrvet): what made a decision necessary

Passes:

	## Context

	Exports time out above a million rows.`

// Analyzer is the prompts rule.
var Analyzer = suite.Rule("prompts", doc, run)

func run(p *rule.Pass) {
	for r := range p.Records() {
		if r.Outcome().Dropped() || r.Standing().Stale() {
			continue
		}
		severity := suite.ErrorIf(r.Status == records.Accepted)
		for _, prompt := range r.Prompts() {
			p.Reportf(severity, prompt.Pos, "%s has a prompt to fill in: %s", r, prompt.Text).About(r.ID)
		}
	}
}
