// Package constraint checks that each line of a record's adrvet block can be read, and checks something.
package constraint

import (
	"github.com/adrvet/adrvet/analyzers/internal/constraintcheck"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that each constraint can be read, and checks something

It is an error if a line of an "adrvet" block cannot be read, names a place that
matches no file or a Go name that does not exist, lifts nothing, or could never
fail. While the record is proposed, it is a warning. The block's other lines are
still checked.

A ban on something that nobody uses is fine, and so is one on a package or in a
place that history shows was deleted. It is a warning if there is no history to
tell that by, or if go.mod has a banned module only under another major version.

It is a warning if lines bind nothing because their record has no status, or
because their page lies in a log's folder and is not read as a record. So is a
claim to supersede an upstream's record, whose lines only "lift" can end.

Reported:

	forbid use os.Exti except cmd

Passes:

	forbid use os.Exit except cmd`

// Analyzer is the constraint rule.
var Analyzer = suite.Rule("constraint", doc, run, constraintcheck.Analyzer, constraintcheck.Needs)

func run(p *rule.Pass) {
	for r := range p.Records() {
		// The constraint language is public as text, and not as Go types.
		suite.Problems(p, faultsOf(r, suite.Scope(p).Constraints().Blocks(r)))
		checkClaims(p, r)
	}
	checkLeftOut(p)
	checkUpstreams(p)
	for _, result := range constraintcheck.Of(p) {
		c := result.Constraint
		if c.Record.Log.Upstream != "" || result.Inapplicable {
			continue // what it names need not be here
		}
		for _, problem := range result.Problems {
			p.Reportf(suite.ErrorIf(c.Record.Enforceable()), c.Pos, "%s", problem).Until(c.End)
		}
		for _, flaw := range result.Flaws {
			isError := flaw.Severity == finding.Error && c.Record.Enforceable()
			p.Reportf(suite.ErrorIf(isError), c.Pos, "%s", flaw.Message).Until(c.End)
		}
		if result.Skipped || len(result.Gaps)+len(result.Unread) > 0 {
			p.KeepWaivers()
		}
	}
}

// faultsOf returns what keeps the lines of a record from being read, or from binding.
func faultsOf(r *records.Record, blocks constraint.Blocks) (faults []node.Problem) {
	if r.Standing().Stale() || r.Cuts() != nil {
		return nil // it is history
	}
	for _, problem := range blocks.Problems {
		problem.Warning = !r.Enforceable()
		faults = append(faults, problem)
	}
	for _, fence := range blocks.Misspelt {
		fence.Warning = true
		faults = append(faults, fence)
	}
	if r.Standing() == "" && len(blocks.Constraints) > 0 {
		message := r.ID + " has no known status, so its constraints bind nothing; accept it"
		if r.OmitsStatus() {
			message += ", or set missing_status: accepted in adr.yaml"
		}
		faults = append(faults, node.Problem{Pos: blocks.Constraints[0].Pos, Message: message, Warning: true})
	}
	return faults
}
