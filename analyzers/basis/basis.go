// Package basis checks each entry of an adr/v1 record's basis.
package basis

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check each entry of an adr/v1 record's basis

It is an error if an entry does not have exactly one of the sources in
adr.yaml, or if an "operator" entry lacks a valid "level", "said" or "via",
or has a "paraphrase" that is neither true nor false. It is also an error if an
"upstream" entry names a record of an upstream log, as "platform ADR-7" does,
and that record does not exist or is not accepted.

Reported:

	basis:
	  - operator: developer

Passes:

	basis:
	  - operator: developer
	    level: directed
	    said: drop the old exporter
	    via: "PR #12"`

// Analyzer is the basis rule.
var Analyzer = suite.Rule("basis", doc, run)

var levels = []string{"authored", "directed", "guided"}

func run(p *rule.Pass) {
	for r := range p.TypedRecords() {
		for _, entry := range r.Front.Get("basis").Each() {
			check(p, r, entry)
		}
	}
}

func check(p *rule.Pass, r *records.Record, entry *node.Value) {
	declared := r.Log.Config.BasisSources
	var sources []string
	for _, f := range entry.Fields {
		if declared.Has(f.Key) {
			sources = append(sources, f.Key)
		}
	}
	switch {
	case len(entry.Fields) == 0:
		p.Errorf(entry.Pos, "a basis entry must be SOURCE: TEXT; %s", suggest.Hint("", declared.Texts()))
	case len(sources) == 0:
		key := entry.Fields[0].Key
		p.Errorf(entry.Pos, "%q is not a basis source; %s", key, suggest.Hint(key, declared.Texts()))
	case len(sources) > 1:
		p.Errorf(entry.Pos, "this basis entry has %s; give each source its own entry", suggest.Join(sources, "and"))
	case r.Outcome().Dropped(): // it need not be complete
	case entry.Get(sources[0]).Empty():
		p.Errorf(entry.Pos, "basis source %s is empty; say what the decision rests on", sources[0])
	case sources[0] == "operator":
		checkOperator(p, r, entry)
	case sources[0] == "upstream" && !r.Standing().Stale():
		for _, ground := range entry.Get("upstream").Each() {
			checkUpstream(p, r, ground)
		}
	}
}

// checkUpstream checks the records of upstream logs that a basis names. It may name anything else too.
func checkUpstream(p *rule.Pass, r *records.Record, ground *node.Value) {
	words := ground.String()
	if len(ground.Fields) == 1 {
		words = ground.Fields[0].Key // unquoted, "platform ADR-7: Title" is a map
	}
	isAccepted := func(r *records.Record) bool { return r.Standing() == records.Accepted || r.Unreadable }
	for _, c := range suite.Scope(p).UpstreamsIn(r.Path, words) { // the public API has only whole files' citations
		if c.Records == nil {
			p.Errorf(ground.Pos, "the basis %s %s", c.Text, suite.NotIn(c.Upstream())).About(c.Text)
		} else if named := c.Records[0]; !slices.ContainsFunc(c.Records, isAccepted) {
			p.Errorf(ground.Pos, "the basis %s %s; rest on a decision in force", named, standingOf(named)).
				About(named.ID).
				See(named.Pos("status"), "the status of %s", named)
		}
	}
}

func standingOf(r *records.Record) string {
	switch heirs := r.Heirs(); {
	case r.Standing() == "":
		return "does not say that it is accepted"
	case r.Standing() == records.Superseded && len(heirs) > 0:
		return "is superseded by " + suggest.Join(records.IDs(heirs), "and")
	}
	return "is " + string(r.Standing())
}

// checkOperator checks an entry that rests on what a person said.
func checkOperator(p *rule.Pass, r *records.Record, entry *node.Value) {
	if missing := entry.Missing("level", "said", "via"); missing != nil && !r.Awaits("basis") {
		p.Errorf(entry.Pos, "an operator basis needs %s", suggest.Join(missing, "and"))
	}
	suite.CheckKeys(p, entry, "operator", "paraphrase")
	suite.CheckParaphrase(p, entry)
	if level := entry.Get("level"); level.String() != "" && !slices.Contains(levels, level.String()) {
		p.Errorf(level.Pos, "unknown level %q; %s", level.String(), suggest.Hint(level.String(), levels))
	}
}
