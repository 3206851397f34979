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

It is a warning if tracked files, or a check that you asked for with a policy, a
frozen kind or "--base", could not be checked. So "--strict" never passes blind.
The usual causes are a shallow, blobless or sparse clone, a submodule that is
not checked out, git failing, and an adr.yaml that git ignores. Each warning
says how to mend it.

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
		// Gaps share a position, so a baseline tells them apart by what stands before the advice.
		what, _, _ := strings.Cut(gap.Message, "; ")
		p.Warnf(gap.Pos, "%s", gap.Message).About(what)
	}
}
