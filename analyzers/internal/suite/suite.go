// Package suite is what adrvet's own rules share, beyond the public packages rule and graph.
package suite

import (
	"iter"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// Rule is [rule.New] for a rule that has a section in the manual.
func Rule(id, doc string, run func(*rule.Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	a := rule.New(id, doc, run, requires...)
	a.URL = "https://github.com/adrvet/adrvet/blob/main/docs/rules.md#" + id
	return a
}

// Scope returns what lies behind a pass's graph. Use the public API where it
// serves, and say in a comment why it does not.
func Scope(p *rule.Pass) *scope.Scope { return scope.Of(p.Analysis) }

// Citations yields those of a pass's citations that are wanted, with all that is known of them.
// Like [Scope], it needs a reason.
func Citations(p *rule.Pass, wanted func(*cite.Citation) bool) iter.Seq[*cite.Citation] {
	return func(yield func(*cite.Citation) bool) {
		for _, f := range Scope(p).Files {
			for i := range f.Citations {
				if c := &f.Citations[i]; wanted(c) && !yield(c) {
					return
				}
			}
		}
	}
}

// ErrorIf returns Error if the condition holds, and Warning otherwise.
func ErrorIf(condition bool) finding.Severity {
	if condition {
		return finding.Error
	}
	return finding.Warning
}

// Problems reports faults that were found while reading.
func Problems(p *rule.Pass, problems []node.Problem) {
	for _, problem := range problems {
		p.Reportf(ErrorIf(!problem.Warning), problem.Pos, "%s", problem.Message)
	}
}
