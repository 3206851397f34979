// Package analyzers is the adrvet suite: one [analysis.Analyzer] for each rule.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/alternatives"
	"github.com/adrvet/adrvet/analyzers/amendment"
	"github.com/adrvet/adrvet/analyzers/amendssection"
	"github.com/adrvet/adrvet/analyzers/basis"
	"github.com/adrvet/adrvet/analyzers/basischain"
	"github.com/adrvet/adrvet/analyzers/capability"
	"github.com/adrvet/adrvet/analyzers/citationenactment"
	"github.com/adrvet/adrvet/analyzers/citationmissing"
	"github.com/adrvet/adrvet/analyzers/citationproposed"
	"github.com/adrvet/adrvet/analyzers/citationsection"
	"github.com/adrvet/adrvet/analyzers/citationstale"
	"github.com/adrvet/adrvet/analyzers/consideration"
	"github.com/adrvet/adrvet/analyzers/constraint"
	"github.com/adrvet/adrvet/analyzers/contract"
	"github.com/adrvet/adrvet/analyzers/dispositions"
	"github.com/adrvet/adrvet/analyzers/drift"
	"github.com/adrvet/adrvet/analyzers/edges"
	"github.com/adrvet/adrvet/analyzers/enforcement"
	"github.com/adrvet/adrvet/analyzers/fields"
	"github.com/adrvet/adrvet/analyzers/frozen"
	"github.com/adrvet/adrvet/analyzers/index"
	"github.com/adrvet/adrvet/analyzers/kind"
	"github.com/adrvet/adrvet/analyzers/links"
	"github.com/adrvet/adrvet/analyzers/numbering"
	"github.com/adrvet/adrvet/analyzers/prompts"
	"github.com/adrvet/adrvet/analyzers/requiredrecord"
	"github.com/adrvet/adrvet/analyzers/status"
	"github.com/adrvet/adrvet/analyzers/summary"
	"github.com/adrvet/adrvet/analyzers/supersession"
	"github.com/adrvet/adrvet/analyzers/syntax"
	"github.com/adrvet/adrvet/analyzers/unchecked"
	"github.com/adrvet/adrvet/analyzers/verb"
	"github.com/adrvet/adrvet/analyzers/violation"
	"github.com/adrvet/adrvet/analyzers/vocabulary"
	"github.com/adrvet/adrvet/analyzers/waiver"
)

// All returns every rule. Under a driver other than adrvet's own, a warning is
// a diagnostic like any other, whose message begins "warning:".
func All() []*analysis.Analyzer {
	rules := []*analysis.Analyzer{
		// Under adr/v1.
		contract.Analyzer,
		vocabulary.Analyzer,
		kind.Analyzer,
		verb.Analyzer,
		capability.Analyzer,
		edges.Analyzer,
		amendssection.Analyzer,
		basis.Analyzer,
		basischain.Analyzer,
		summary.Analyzer,
		consideration.Analyzer,
		citationenactment.Analyzer,
		frozen.Analyzer,

		// On any log.
		syntax.Analyzer,
		status.Analyzer,
		prompts.Analyzer,
		numbering.Analyzer,
		supersession.Analyzer,
		amendment.Analyzer,
		links.Analyzer,
		index.Analyzer,
		citationmissing.Analyzer,
		citationstale.Analyzer,
		citationproposed.Analyzer,
		citationsection.Analyzer,
		drift.Analyzer,
		violation.Analyzer,
		constraint.Analyzer,

		// Turned on under policy.
		enforcement.Analyzer,
		alternatives.Analyzer,
		requiredrecord.Analyzer,
		fields.Analyzer,
		dispositions.Analyzer,
	}
	rules = append(rules, unchecked.New(rules))
	return append(rules, waiver.New(rules))
}
