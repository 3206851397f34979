// Package alternatives checks that a decision says what was weighed.
package alternatives

import (
	"errors"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/policy/alternative"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that a decision says what was weighed

With "policy.alternatives", it is an error if a written decision lists no
alternative, if an accepted record marks none as chosen, or if it has two or
more and marks none as rejected. One honest option passes. Only records written
or accepted since the base are judged, unless "all" is true.

Reported, in an accepted record:

	## Alternatives
	### Poll the table (accepted)
	### Listen for changes

Passes:

	## Alternatives
	### Poll the table (accepted)
	### Listen for changes (rejected)`

// Analyzer is the alternatives rule.
var Analyzer = suite.Rule("alternatives", doc, run, rule.Declare(rule.Needs{
	History: func(log *records.Log) bool { return log.Config.Policy.Alternatives != nil },
}))

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		policy := log.Config.Policy.Alternatives
		if policy == nil {
			continue
		}
		var past *graph.Past // nil when every record is checked
		if !policy.All {
			p.KeepWaivers() // that of a record which is now in the base excused it once
		}
		if !policy.All && !hasNoCommits(p) {
			past = p.Compare(log)
			if past == nil {
				continue
			}
		}
		for _, r := range log.Records {
			decides := !r.Unreadable && !r.Outcome().Dropped() && (r.Kind() == nil || r.Kind().IsDecision())
			if !decides || (past != nil && !isNew(r, past.Was(r))) {
				continue
			}
			if f := check(p, r); f != nil && !policy.All {
				f.OfChange(string(r.Outcome()), alternative.Read(r).Decision)
			}
		}
	}
}

// hasNoCommits reports whether the repository is so new that every record is.
func hasNoCommits(p *rule.Pass) bool {
	_, err := p.Past()
	return errors.Is(err, graph.ErrNoCommits)
}

// isNew reports whether a record has been accepted, or its decision written, since it was old.
func isNew(r, old *records.Record) bool {
	switch {
	case old == nil:
		return true
	case old.Unreadable, old.File.Text == r.File.Text, old.Outcome() == records.Accepted:
		return false
	case old.Status == "":
		return alternative.Read(old).Decision == "" // a log without statuses decides by writing
	}
	was, is := alternative.Read(old), alternative.Read(r)
	return r.Outcome() == records.Accepted || was.Decision != is.Decision || len(is.Alternatives) < len(was.Alternatives)
}

// check returns the finding that it reports, or nil.
func check(p *rule.Pass, r *records.Record) *finding.Finding {
	w := alternative.Read(r)
	accepted := r.Outcome() == records.Accepted
	switch n := len(w.Alternatives); {
	case !accepted && (w.Decision == "" || r.Prompts() != nil): // still being drafted
	case n == 0:
		return p.Errorf(w.Pos, "%s has a decision and no alternatives; list what was weighed, if only the chosen option",
			r).About("alternatives")
	case w.Unlisted != "":
		return p.Warnf(w.Pos, "the chosen option of %s, %.60q, is not among its options; list it", r, w.Unlisted)
	case accepted && n > 1 && !w.Has(alternative.Chosen) && !w.Has(alternative.Rejected):
		return p.Errorf(w.Pos, "%s was accepted and none of its alternatives is marked as chosen or rejected; "+
			"mark the chosen one accepted, and each that lost rejected", r).About("chosen")
	case accepted && !w.Has(alternative.Chosen):
		return p.Errorf(w.Pos, "%s was accepted and none of its alternatives is marked as chosen; "+
			"list the chosen one, and mark it accepted", r).About("chosen")
	case accepted && n > 1 && !w.Has(alternative.Rejected):
		return p.Errorf(w.Pos, "%s has %d alternatives and none is marked as rejected; mark each that lost",
			r, n).About("rejected")
	}
	return nil
}
