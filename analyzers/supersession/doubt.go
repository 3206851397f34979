package supersession

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkUnclear reports, once, a record that stays in force only because the claims against it are unclear.
func checkUnclear(p *rule.Pass, r *records.Record) {
	claims := r.UnclearClaims()
	if len(claims) == 0 || r.Standing().Stale() {
		return
	}
	first := claims[0]
	successor := first.From
	if successor == r {
		successor = first.To
	}
	f := p.Warnf(r.Pos("status"), `cannot tell whether %s supersedes all of %s, since the claim goes on with %.60q; `+
		`it stays in force until you mark it superseded, or write "supersedes in part"`, successor, r, first.Proviso)
	for _, e := range claims {
		f.See(e.Pos, "the claim in %s", e.From)
	}
}

// checkEnd reports a record that says that it is superseded, where the log gives reason to doubt it.
func checkEnd(p *rule.Pass, r *records.Record) {
	successors := r.Successors()
	if r.Status != records.Superseded || r.Archived || len(successors) == 0 {
		return
	}
	at := r.Pos("status")
	names := suggest.Join(records.IDs(successors), "and")
	mayTakeEffect := func(s *records.Record) bool { return !s.Outcome().Dropped() }
	tookEffect := func(s *records.Record) bool { return mayTakeEffect(s) && s.Outcome() != records.Proposed }
	hasConstraints := len(suite.Scope(p).Constraints().Blocks(r).Constraints) > 0

	switch by, proviso := reinstater(r, successors), ownProviso(r); {
	case by != nil:
		p.Warnf(at, "%s is reinstated by %s, but still says superseded", r, by).
			See(by.Pos("status"), "%s, which brings it back", by)
	case !slices.ContainsFunc(successors, mayTakeEffect):
		p.Warnf(at, "%s is superseded by %s, which never took effect; restore its status, or name another successor",
			r, names).See(successors[0].Pos("status"), "%s is %s", successors[0], successors[0].Outcome())
	case hasConstraints && !slices.ContainsFunc(successors, tookEffect):
		p.Warnf(at, "the constraints of %s have ended, but %s is only proposed; accept it, or restore this status",
			r, names)
	case hasConstraints && proviso != "":
		p.Warnf(at, `the constraints of %s have ended, but its supersession goes on with %.60q; `+
			`write "superseded in part" to keep them, or give the reason in a sentence of its own`, r, proviso)
	}
}

// reinstater returns a record in force that brought r back after its last successor, or nil.
func reinstater(r *records.Record, successors []*records.Record) *records.Record {
	for _, by := range r.ReinstatedBy() {
		isLater := func(s *records.Record) bool { return !by.Follows(s) }
		if by.InForce() && !slices.ContainsFunc(successors, isLater) {
			return by
		}
	}
	return nil
}

// ownProviso returns what follows a record's own "Superseded by ADR-9", if it may be a limit.
func ownProviso(r *records.Record) string {
	for _, e := range r.Out(records.SupersededBy) {
		if e.Proviso != "" {
			return e.Proviso
		}
	}
	return ""
}
