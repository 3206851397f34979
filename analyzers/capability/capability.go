// Package capability checks capabilities against the closed list in adr.yaml.
package capability

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check capabilities against the closed list in adr.yaml

It is an error to name a capability that adr.yaml does not declare, to use "*"
outside a "constrain", or to list several outside a "constrain" or a "change".
Each declared capability needs an "add" that was accepted. That is a warning
while its "add" is proposed, or while v0 records remain outside the archive.
Otherwise it is an error.

Reported:

	verb: add
	capability: serach

Passes:

	verb: add
	capability: search`

// Analyzer is the capability rule.
var Analyzer = suite.Rule("capability", doc, run)

func run(p *rule.Pass) {
	declared := map[*records.Log][]string{} // sorted
	for r, kind := range p.TypedRecords() {
		if declared[r.Log] == nil {
			declared[r.Log] = slices.Sorted(slices.Values(r.Log.Config.CapabilityNames()))
		}
		checkNames(p, r, declared[r.Log])
		checkBreadth(p, r, kind)
	}
	for _, log := range p.Logs() {
		if len(log.Records) > 0 && !log.Config.Lint.Drops("capability") {
			checkAdded(p, log)
		}
	}
}

// checkBreadth checks that a record names no more capabilities than its verb allows.
func checkBreadth(p *rule.Pass, r *records.Record, kind *contract.Kind) {
	verb := r.Verb()
	if kind.IsDecision() && !r.Log.Config.Verbs.Has(verb) {
		return // without a sound verb there is no telling what is allowed
	}
	switch names := r.Capabilities(); {
	case verb == "constrain":
	// It may name any.
	case slices.Contains(names, "*"):
		p.Errorf(r.Pos("capability"), `only a constrain may use capability "*"; name one`)
	case len(names) > 1 && verb != "change":
		p.Errorf(r.Pos("capability"), "only a constrain or a change may list several capabilities; write a record for each")
	}
}

func checkNames(p *rule.Pass, r *records.Record, declared []string) {
	neverAdded := r.Verb() == "add" && r.Outcome().Dropped() // so adr.yaml rightly lacks it
	for _, v := range r.Front.Get("capability").Each() {
		name := v.String()
		_, isDeclared := slices.BinarySearch(declared, name)
		if !v.Is(node.Scalar) {
			p.Errorf(v.Pos, "a capability must be a name, not %v", v.Kind)
		} else if name != "*" && !isDeclared && !neverAdded {
			hint := suggest.Hint(name, r.Log.Config.CapabilityNames())
			p.Errorf(v.Pos, "capability %q is not declared in adr.yaml; %s", name, hint)
		}
	}
}

func checkAdded(p *rule.Pass, log *records.Log) {
	if slices.ContainsFunc(log.Records, func(r *records.Record) bool { return r.Unreadable }) {
		p.KeepWaivers()
		return // it may be the add, and the syntax rule has failed the run
	}
	migrating := slices.ContainsFunc(log.Records, func(r *records.Record) bool {
		return !r.Typed() && !r.Archived && r.Status != records.Archived
	})
	proposals := proposedAdds(log)
	for i, c := range log.Ledger() {
		if c.Added {
			continue
		}
		proposal := proposals[c.Name]
		f := p.Reportf(suite.ErrorIf(!migrating && proposal == nil), log.Config.Capabilities[i].Name.Pos,
			"capability %q has no accepted add decision; accept one, or list it under baseline.capabilities", c.Name)
		if proposal != nil {
			f.See(proposal.Pos("status"), "%s, which proposes to add it", proposal)
		}
	}
}

// proposedAdds returns, for each capability, an add that has yet to be decided.
func proposedAdds(log *records.Log) map[string]*records.Record {
	adds := map[string]*records.Record{}
	for _, r := range log.Records {
		if r.Verb() == "add" && r.Standing() == records.Proposed {
			for _, name := range r.Capabilities() {
				adds[name] = r
			}
		}
	}
	return adds
}
