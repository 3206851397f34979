// Package enforcement checks that each accepted record says what holds the code to it.
package enforcement

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each accepted record says what holds the code to it

With "policy.enforcement", it is an error if an accepted record's "Enforcement"
is not enforced, manual or decision-of-record, if a manual one has no "Enforced
by", or if an enforced one has no check, or one that is prose, does not exist or
changes the repository. The "grandfathered" list of exempt records may only
shrink, and a record that was enforced at the base must stay so. On any other
accepted record, a check that does not exist is a warning.
A record with a constraint other than "governs" or "lift" needs neither field.
Nothing is run; "adrvet conform" does that.

Reported, after the test has moved:

	Enforcement: enforced
	Enforced by: gotest:./api::TestRetryCap

Passes:

	Enforcement: enforced
	Enforced by: gotest:./retry::TestRetryCap`

// Analyzer is the enforcement rule.
var Analyzer = suite.Rule("enforcement", doc, run, rule.Declare(rule.Needs{
	History: func(log *records.Log) bool { return log.Config.Policy.Enforcement != nil },
}))

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		optedIn := log.Config.Policy.Enforcement != nil
		exempt := grandfathered(p, log)
		if optedIn {
			checkRelaxed(p, log)
		}
		resolver := enforcedby.New(p.Repo().Source, log)
		for _, r := range log.Records {
			if r.Standing() == records.Accepted {
				checkRecord(p, resolver, r, optedIn && !exempt[r])
			}
		}
	}
}

// checkRecord looks for the checks that a record names. It is bound if the policy applies to it.
func checkRecord(p *rule.Pass, resolver *enforcedby.Resolver, r *records.Record, bound bool) {
	checks := enforcedby.Checks(r)
	if bound {
		checkMode(p, r, checks)
	}
	// Only a bound record that claims to be enforced must name real checks.
	strict := bound && enforcedby.Mode(r) == enforcedby.Enforced
	for _, check := range checks {
		fault := resolver.Resolve(check)
		if fault == nil {
			continue
		}
		mattersIfStrict := check.Kind == enforcedby.Prose || fault.Refused
		switch {
		case mattersIfStrict && !strict:
		case fault.Doubt != "":
			p.Notef("%s is enforced by %.200q, which was not verified: %s", r, check, fault.Doubt)
		default:
			p.Reportf(suite.ErrorIf(strict), check.Pos, "%s is enforced by %.200q, but %s", r, check, fault.Reason).About(r.ID)
		}
	}
}

func checkMode(p *rule.Pass, r *records.Record, checks []enforcedby.Check) {
	written := vocab.Head(r.Get("enforcement").String())
	switch mode := enforcedby.Mode(r); {
	case enforcedby.HasConstraint(r): // which is a check in itself
	case mode == "" && written == "":
		hint := suggest.Hint("", enforcedby.Modes)
		p.Errorf(r.Pos("enforcement", "status"), "%s is accepted and has no Enforcement; %s", r, hint).About("Enforcement")
	case mode == "":
		p.Errorf(r.Pos("enforcement"), "%s has unknown Enforcement %.60q; %s",
			r, written, suggest.Hint(written, enforcedby.Modes))
	case mode == enforcedby.Enforced && len(checks) == 0:
		p.Errorf(r.Pos("enforcement"),
			"%s is enforced and names no check; add Enforced by, with gotest:, pytest:, make: or script:", r)
	case mode == enforcedby.Manual && len(checks) == 0:
		p.Errorf(r.Pos("enforcement"), "%s is enforced manually and does not say how; add Enforced by", r)
	}
}

// grandfathered returns the exempt records, and checks the list of them.
func grandfathered(p *rule.Pass, log *records.Log) map[*records.Record]bool {
	policy := log.Config.Policy.Enforcement
	if policy == nil || len(policy.Grandfathered) == 0 {
		return nil
	}
	var before *contract.Enforcement // nil in the change that adopts the policy, which may list anything
	if past := p.Compare(log); past != nil && past.Log(log) != nil {
		before = past.Log(log).Config.Policy.Enforcement
	}
	exempt := map[*records.Record]bool{}
	for _, w := range policy.Grandfathered {
		found := named(log, w)
		for _, r := range found {
			exempt[r] = true
		}
		sameEntry := func(old contract.Word) bool { // "ADR-007" may become "ADR-7"
			return old.Text == w.Text || (found != nil && slices.Equal(named(log, old), found))
		}
		if before != nil && !slices.ContainsFunc(before.Grandfathered, sameEntry) {
			p.Errorf(w.Pos, "%s was added to grandfathered, which may only shrink; give the record an Enforcement instead",
				w.Text).OfChange(w.Text)
		} else if found == nil {
			p.Warnf(w.Pos, "grandfathered lists %s, which is no record; remove it", w.Text)
		}
	}
	return exempt
}

func named(log *records.Log, w contract.Word) []*records.Record {
	if ref, ok := records.ParseRef(w.Text); ok {
		return log.Find(ref)
	}
	if i := slices.Index(records.IDs(log.Records), w.Text); i >= 0 { // a record with a date for a name
		return log.Records[i : i+1]
	}
	return nil
}
