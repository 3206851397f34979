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
is a warning if it rests on a v0 record. It must amend, and not supersede, a
constraint that binds other capabilities too. A "retire" needs targets, each in
a declared surface.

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
		written, verbs := r.Front.Get("verb"), r.Log.Config.Verbs
		switch verb := r.Verb(); {
		case written.Empty():
			if kind.IsDecision() && !r.Imported() && !r.Outcome().Dropped() && !r.Awaits("verb") {
				p.Errorf(r.Pos("verb", "kind"), "%s has no verb, which kind %s requires; %s", r, kind.Name, suggest.Hint("", verbs.Texts()))
			}
		case kind.Verb == "forbidden":
			p.Errorf(r.Pos("verb"), "kind %s takes no verb; remove %q", kind.Name, written.String())
		case !verbs.Has(verb):
			p.Errorf(r.Pos("verb"), "unknown verb %q; %s", verb, suggest.Hint(verb, verbs.Texts()))
		case r.Outcome().Dropped():
		case verb == "change":
			checkChange(p, r)
		case verb == "retire":
			checkRetire(p, r)
		}
	}
}

func checkChange(p *rule.Pass, r *records.Record) {
	for _, e := range r.Out(records.Supersedes) {
		if e.To != nil && e.To.Verb() == "constrain" && slices.ContainsFunc(e.To.Capabilities(), func(c string) bool { return !r.Covers(c) }) {
			p.Errorf(e.Pos, "%s constrains more than this change covers (%s); amend it instead of superseding it", e.To, strings.Join(e.To.Capabilities(), ", "))
		}
	}
	priors := r.Out(records.Supersedes, records.Amends)
	// A broken edge or record is another rule's finding.
	if r.Log.Config.Lint.Drops("verb") || slices.ContainsFunc(priors, func(e *records.Edge) bool { return e.To == nil || e.To.Unreadable }) {
		return
	}
	for _, name := range r.Capabilities() {
		covers := func(e *records.Edge) bool { return e.To != r && e.To.Kind().IsDecision() && e.To.Covers(name) }
		untyped := slices.IndexFunc(priors, func(e *records.Edge) bool { return !e.To.Typed() || e.To.Imported() && e.To.Capabilities() == nil })
		switch {
		case slices.ContainsFunc(priors, covers), !slices.Contains(r.Log.Config.CapabilityNames(), name), isFirstChange(r, name):
		case untyped >= 0:
			p.Warnf(r.Pos("verb"), "this change to %q rests on %s, which is v0 and names no capability; migrate it", name, priors[untyped].To)
		default:
			p.Errorf(r.Pos("verb"), "a change must supersede or amend a decision on capability %q", name)
		}
	}
}

// isFirstChange reports whether r is the first decision on a capability that is older than the log.
func isFirstChange(r *records.Record, name string) bool {
	if !r.Log.Config.Adopted.Has(name) {
		return false
	}
	for _, other := range r.Log.Records {
		if verb := other.Verb(); (verb == "change" || verb == "add") && slices.Contains(other.Capabilities(), name) && !other.Outcome().Dropped() {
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
