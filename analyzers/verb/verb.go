// Package verb checks what each adr/v1 decision says that it does.
package verb

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check what each adr/v1 decision says that it does

It is an error if the verb is missing, unknown, or on a kind that forbids one.
A "change" must supersede or amend a decision on each of its capabilities; that
is a warning if it rests on a v0 record, on a proposal, or on a decision with a
later date. One that was rejected or abandoned does not count. It must amend,
and not supersede, a "constrain" decision that covers other capabilities too.
A "retire" needs targets, each in a declared surface. A "change" or a "retire"
of a capability that was already cut is a warning.

Reported:

	verb: change
	capability: search

Passes:

	verb: change
	capability: search
	amends: ADR-3#Ranking`

// Analyzer is the verb rule.
var Analyzer = suite.Rule("verb", doc, run)

func run(p *rule.Pass) {
	for r, kind := range p.TypedRecords() {
		written := r.Front.Get("verb")
		verbs := r.Log.Config.Verbs
		switch verb := r.Verb(); {
		case written.Empty():
			excused := r.Imported() || r.Outcome().Dropped() || r.Awaits("verb")
			if kind.IsDecision() && !excused {
				p.Errorf(r.Pos("verb", "kind"), "%s has no verb, which kind %s requires; %s",
					r, kind.Name, suggest.Hint("", verbs.Texts()))
			}
		case kind.Verb == "forbidden":
			p.Errorf(r.Pos("verb"), "kind %s takes no verb; remove %q", kind.Name, written.String())
		case !verbs.Has(verb):
			p.Errorf(r.Pos("verb"), "unknown verb %q; %s", verb, suggest.Hint(verb, verbs.Texts()))
		case r.Outcome().Dropped():
		// It will never take effect.
		case verb == "change":
			checkConstraints(p, r)
			checkPriors(p, r)
			checkActive(p, r)
		case verb == "retire":
			checkRetire(p, r)
			checkActive(p, r)
		}
	}
}

// checkConstraints reports a change that would lift a constraint from capabilities that it does not cover.
func checkConstraints(p *rule.Pass, r *records.Record) {
	uncovered := func(capability string) bool { return !r.Covers(capability) }
	for _, e := range r.Out(records.Supersedes) {
		if e.To == nil || e.To.Verb() != "constrain" {
			continue
		}
		constrained := e.To.Capabilities()
		if slices.ContainsFunc(constrained, uncovered) {
			p.Errorf(e.Pos, "%s constrains more than this change covers (%s); amend it instead of superseding it",
				e.To, strings.Join(constrained, ", ")).
				See(e.To.Pos("capability"), "what %s constrains", e.To)
		}
	}
}

// checkPriors checks that a change follows an earlier decision on each of its capabilities.
func checkPriors(p *rule.Pass, r *records.Record) {
	priors := r.Out(records.Supersedes, records.Amends)
	if r.Log.Config.Lint.Drops("verb") || slices.ContainsFunc(priors, isBroken) {
		return
	}
	for _, name := range r.Capabilities() {
		covers := func(e *records.Edge) bool { return e.To != r && e.To.Kind().IsDecision() && e.To.Covers(name) }
		declared := slices.Contains(r.Log.Config.CapabilityNames(), name)
		if !declared || isFirstChange(r, name) {
			continue
		}
		if slices.ContainsFunc(priors, covers) {
			checkOrder(p, r, slices.DeleteFunc(slices.Clone(priors), func(e *records.Edge) bool { return !covers(e) }))
		} else if i := slices.IndexFunc(priors, isUnmigrated); i >= 0 {
			prior := priors[i].To
			p.Warnf(r.Pos("verb"), "this change to %q rests on %s, which is v0 and names no capability; migrate it",
				name, prior).
				See(prior.Pos(), "the record to migrate")
		} else {
			p.Errorf(r.Pos("verb"), "a change must supersede or amend a decision on capability %q", name)
		}
	}
}

// checkOrder checks that one of the decisions that a change replaces was made, and made before it.
func checkOrder(p *rule.Pass, r *records.Record, priors []*records.Edge) {
	isPrior := func(e *records.Edge) bool {
		undecided := e.To.Status == records.Proposed && r.Status != records.Proposed
		return !e.To.Outcome().Dropped() && !undecided && !suite.Predates(r, e.To)
	}
	if r.Standing().Stale() || slices.ContainsFunc(priors, isPrior) {
		return
	}
	const remedy = "a change must supersede or amend an earlier decision"
	switch e := priors[0]; {
	case e.To.Outcome().Dropped():
		p.Errorf(e.Pos, "%s was %s, and so never in force; %s", e.To, e.To.Outcome(), remedy)
	case suite.Predates(r, e.To):
		p.Warnf(e.Pos, "%s is dated %s, after this record; %s", e.To, e.To.Date, remedy)
	default:
		p.Warnf(e.Pos, "%s is still proposed; %s", e.To, remedy)
	}
}

// checkActive reports a decision about a capability that was gone by then.
func checkActive(p *rule.Pass, r *records.Record) {
	if r.Standing().Stale() || r.Log.Config.Lint.Drops("verb") {
		return
	}
	for _, cut := range r.Cuts() {
		if suite.DecidedBefore(cut, r) {
			p.Warnf(r.Pos("capability"), "%s has already cut this capability, and a %s needs an active one", cut, r.Verb()).
				See(cut.Pos("verb"), "the cut")
		}
	}
}

// isBroken reports whether an edge or its target is another rule's finding.
func isBroken(e *records.Edge) bool { return e.To == nil || e.To.Unreadable }

// isUnmigrated reports whether an edge's target is too old to name a capability.
func isUnmigrated(e *records.Edge) bool {
	return !e.To.Typed() || (e.To.Imported() && e.To.Capabilities() == nil)
}

// isFirstChange reports whether r is the first decision on a capability that is older than the log.
func isFirstChange(r *records.Record, name string) bool {
	if !r.Log.Config.Adopted.Has(name) {
		return false
	}
	for _, other := range r.Log.Records {
		builds := other.Verb() == "change" || other.Verb() == "add"
		if builds && slices.Contains(other.Capabilities(), name) && !other.Outcome().Dropped() {
			return other == r
		}
	}
	return false
}

func checkRetire(p *rule.Pass, r *records.Record) {
	if len(r.Targets()) == 0 && !r.Awaits("targets") {
		p.Errorf(r.Pos("targets", "verb"), "a retire needs targets, such as [cli:old-command]")
	}
	surfaces := r.Log.Config.SurfaceNames()
	for _, t := range r.Targets() {
		if t.Surface == "" || t.Name == "" {
			p.Errorf(t.Value.Pos, "target %q must be SURFACE:NAME, with no space after the colon", t)
		} else if !slices.Contains(surfaces, t.Surface) && !r.Log.Config.Lint.Drops("verb") {
			p.Errorf(t.Value.Pos, "target %q is in undeclared surface %q; %s", t, t.Surface, suggest.Hint(t.Surface, surfaces))
		}
	}
}
