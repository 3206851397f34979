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
or has a "paraphrase" that is neither true nor false.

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
	}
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
