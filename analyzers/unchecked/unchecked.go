// Package unchecked reports what a run could not check.
package unchecked

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report what could not be checked

It is an error if a constraint, a policy or a frozen kind of record could not be
checked: there is no Go, a file that it needs cannot be parsed or compiled, or
the clone is shallow. It is a warning if the rule that could not run is set to
warn, if "--base" or "--history" lacks commits, or if other tracked files could
not be read, as in a sparse checkout. Each finding says how to mend it, and none
enters a baseline.

It is only a note if there is no repository or no commit yet, or if nothing but
a default rule wanted the history.

Reported, with "policy.frozen":

	git clone --depth 1 URL

Passes after:

	git fetch --unshallow`

// New returns the unchecked rule, which runs after the rules whose gaps it
// reports. Under adrvet's own drivers those are all the rules of the run.
func New(rules []*analysis.Analyzer) *analysis.Analyzer {
	return suite.Rule(scope.UncheckedRule, doc, run, append(slices.Clone(rules), scope.AfterAll)...)
}

func run(p *rule.Pass) {
	p.KeepWaivers()                             // one clone may need a waiver that another does not
	for _, gap := range suite.Scope(p).Gaps() { // no other rule may read what the rules could not check
		// Gaps share a position, so they are told apart by what stands before the advice.
		what, _, _ := strings.Cut(gap.Message, "; ")
		p.Reportf(suite.ErrorIf(gap.Blind), gap.Pos, "%s", gap.Message).About(what)
	}
}
