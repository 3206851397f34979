// Package consideration checks the "considered" and "concern" entries of adr/v1 records.
package consideration

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/probe"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check the "considered" and "concern" entries of adr/v1 records

A "considered" entry needs "operator", "said" and "via", and may have "covers",
"canary" and "paraphrase". A "concern" needs "said" and "resolve", and is
closed by an "answer" or by "withdrawn" with a reason. A malformed entry is an
error. An open concern is a warning, and so are a misspelt key and a name under
"covers" that is no probe of the Summary. No record has to be considered.

Reported:

	concern:
	  - said: old clients break
	    resolve: a month of notice
	    withdrawn: true

Passes:

	concern:
	  - said: old clients break
	    resolve: a month of notice
	    withdrawn: there are no old clients`

// Analyzer is the consideration rule.
var Analyzer = suite.Rule("consideration", doc, run)

func run(p *rule.Pass) {
	for r := range p.TypedRecords() {
		for _, entry := range r.Front.Get("considered").Each() {
			if has(p, entry, "a considered entry", "operator", "said", "via") {
				checkConsidered(p, r, entry)
			}
		}
		for _, entry := range r.Front.Get("concern").Each() {
			if has(p, entry, "a concern", "said", "resolve") {
				checkConcern(p, r, entry)
			}
		}
	}
}

func has(p *rule.Pass, entry *node.Value, what string, keys ...string) bool {
	missing := entry.Missing(keys...)
	if missing != nil {
		p.Errorf(entry.Pos, "%s needs %s", what, suggest.Join(missing, "and"))
	}
	return missing == nil
}

func checkConsidered(p *rule.Pass, r *records.Record, entry *node.Value) {
	if v := entry.Get("canary"); v != nil && v.String() != "caught" && v.String() != "missed" {
		p.Errorf(v.Pos, "canary must be caught or missed, not %q", v.String())
	}
	suite.CheckKeys(p, entry, "operator", "said", "via", "covers", "canary", "paraphrase")
	suite.CheckParaphrase(p, entry)
	for _, v := range entry.Get("covers").Each() {
		if !v.Is(node.Scalar) {
			p.Errorf(v.Pos, "covers must list the names of probes, not %v", v.Kind)
		} else if err := probe.Check(r, v.String()); err != nil && !r.Standing().Stale() {
			p.Warnf(v.Pos, "%v", err)
		}
	}
}

func checkConcern(p *rule.Pass, r *records.Record, entry *node.Value) {
	suite.CheckKeys(p, entry, "said", "resolve", "answer", "withdrawn")
	answer, withdrawn := entry.Get("answer"), entry.Get("withdrawn")
	_, isBool := withdrawn.Bool()
	isBareBool := isBool && withdrawn.Plain // "withdrawn: true"
	switch {
	case withdrawn != nil && !answer.Empty():
		p.Errorf(withdrawn.Pos, "a concern is answered or withdrawn, not both").See(answer.Pos, "the answer")
	case withdrawn != nil && (withdrawn.String() == "" || isBareBool):
		p.Errorf(withdrawn.Pos, "withdrawn must give the reason")
	case !answer.Empty():
		has(p, answer, "an answer", "said", "via")
		suite.CheckParaphrase(p, answer)
	case withdrawn == nil && !r.Outcome().Dropped():
		p.Warnf(entry.Pos, "open concern: %q; it is resolved by %q",
			entry.Get("said").String(), entry.Get("resolve").String())
	}
}
