package constraint

import (
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/constraintcheck"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// checkUpstreams tells of the upstreams' lines that were meant to bind, and that a fault keeps from being checked.
// It is no error, since only another repository can mend the fault.
func checkUpstreams(p *rule.Pass) {
	if !suite.Scope(p).OwnsLogs {
		return
	}
	for _, u := range p.Repo().Upstreams {
		if u.Log == nil {
			continue // which the rule unchecked reports
		}
		for _, r := range u.Log.Records {
			if r.Enforceable() || r.Standing() == "" {
				checkUpstreamRecord(p, r)
			}
		}
		for _, skip := range u.LeftOut() {
			if c := firstUnbound(p, p.Repo().DraftOf(skip.Path)); c != nil {
				notChecked(p, c.Record, c.Pos, whyUnbound(skip))
			}
		}
	}
	for _, result := range constraintcheck.Of(p) {
		if c := result.Constraint; c.Record.Log.Upstream != "" && result.Futile != "" {
			notChecked(p, c.Record, c.Pos, result.Futile)
		}
	}
}

func checkUpstreamRecord(p *rule.Pass, r *records.Record) {
	if r.File == nil {
		notChecked(p, r, source.Start(r.Path), "its file cannot be read")
		return
	}
	faults := faultsOf(r, suite.Scope(p).Constraints().Blocks(r))
	if len(faults) > 0 && r.Standing() == "" {
		// The status may be there, in fields or under settings that cannot be read.
		causes := slices.Concat(r.Problems, r.Log.Config.Problems)
		if i := slices.IndexFunc(causes, func(cause node.Problem) bool { return !cause.Warning }); i >= 0 {
			notChecked(p, r, faults[0].Pos, causes[i].Pos.String()+": "+causes[i].Message)
			return
		}
	}
	for _, fault := range faults {
		notChecked(p, r, fault.Pos, fault.Message)
	}
}

func notChecked(p *rule.Pass, r *records.Record, pos token.Position, why string) {
	suite.Unseenf(p, pos, "%s:%d was not checked; have this mended in upstream %s: %s",
		pos.Filename, pos.Line, r.Log.Upstream, why)
}
