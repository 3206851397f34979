package frozen

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkEnded reports each constraint of a frozen record that was put out of force by nothing more
// than an edit to decided records: a new status, or a new line such as "Amends".
func checkEnded(p *rule.Pass, past *graph.Past, log *records.Log) {
	s := suite.Scope(p)
	if !s.MayHaveConstraints() {
		return
	}
	set := s.Constraints()
	binding := map[string]bool{}
	for _, c := range set.InForce(log) {
		binding[c.Key()] = true
	}
	for _, r := range log.Records {
		old := past.Was(r)
		if old == nil || old.Status != records.Accepted || old.Archived || !frozentext.IsFrozen(r) {
			continue
		}
		for _, c := range set.Of(r) {
			if c.Checks() && !binding[c.Key()] && !isAccountedFor(past, set, c) {
				comparison{Pass: p, old: old, now: r}.spendWaivers()
				p.Errorf(c.Pos, "%s is frozen, and `%s` no longer binds, though no new record ends it; "+
					"lift it in a new record, or append a dated note or amendment that says why", r, c).
					About(r.ID).OfChange(old.File.Text, "ended "+c.Key())
			}
		}
	}
}

// isAccountedFor reports whether a line's end was in the base, is a new record's doing, or has a note.
func isAccountedFor(past *graph.Past, set *constraint.Set, c *constraint.Constraint) bool {
	r := c.Record
	old := past.Was(r)
	if frozentext.GainedDatedNote(old, r) {
		return true
	}
	isNew := func(ender *records.Record) bool {
		was := past.Was(ender)
		return was == nil || was.Status == records.Proposed || was.Status == ""
	}
	wasAccepted := func(ender *records.Record) bool {
		return isNew(ender) || past.Was(ender).Outcome() == records.Accepted
	}
	if slices.ContainsFunc(r.Cuts(), wasAccepted) {
		return true
	}

	enders := r.Successors()
	if ender := set.EndedBy(c); ender != nil {
		lifts := func(line *constraint.Constraint) bool {
			return line.Verb == constraint.Lift && slices.Contains(set.Lifted(line), c)
		}
		if slices.ContainsFunc(set.Of(ender), lifts) && wasAccepted(ender) {
			return true // to gain a lift is a finding of its own
		}
		enders = append(enders, ender)
	}
	for _, ender := range enders {
		if isNew(ender) || (wasAccepted(ender) && !gainedEdge(past, ender, r) && !gainedSuccessor(past, r, ender)) {
			return true
		}
	}
	// A record that nothing has touched was out of force at the base too.
	return len(enders) == 0 && r.Status == old.Status && !r.Archived && r.Cuts() == nil
}

// gainedEdge reports whether a decided record has come to replace more of another than either said at the base.
func gainedEdge(past *graph.Past, ender, r *records.Record) bool {
	if namedSuccessor(past, r, ender) {
		return false
	}
	before := past.Was(ender).Out(records.Supersedes, records.Amends)
	for _, e := range ender.Out(records.Supersedes, records.Amends) {
		isSame := func(was *records.Edge) bool {
			return was.Number == past.Was(r).Number && was.Partial == e.Partial && strings.EqualFold(was.Section, e.Section)
		}
		endsLines := e.Section != "" || (e.Field == records.Supersedes && !e.Partial)
		if e.To == r && endsLines && !slices.ContainsFunc(before, isSame) {
			return true
		}
	}
	return false
}

// gainedSuccessor reports whether a record has come to name a successor that did not claim to be one.
func gainedSuccessor(past *graph.Past, r, ender *records.Record) bool {
	claims := func(e *records.Edge) bool { return e.To == r && !e.Partial }
	isOneSided := slices.Contains(r.Successors(), ender) && !slices.ContainsFunc(ender.Out(records.Supersedes), claims)
	return isOneSided && !namedSuccessor(past, r, ender)
}

// namedSuccessor reports whether a record said at the base that another replaced all of it.
func namedSuccessor(past *graph.Past, r, successor *records.Record) bool {
	return slices.ContainsFunc(past.Was(r).Out(records.SupersededBy), func(e *records.Edge) bool {
		return !e.Partial && e.Number == past.Was(successor).Number
	})
}
