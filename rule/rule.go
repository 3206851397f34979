// Package rule is what an adrvet rule is written with.
//
// A rule is a function that reads the graph of records and citations, and
// reports. [New] makes an [analysis.Analyzer] of it, which runs under every
// driver, and whose findings obey levels, waivers and the baseline.
package rule

import (
	"fmt"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule/finding"
)

// New returns the analyzer of a rule (ADR-1). The id is in lower case, with
// hyphens. The first line of doc is its summary, and "adrvet explain" prints it all.
//
// The rule may require other analyzers, and must require the result of [Declare]
// if it reads more than the graph.
func New(id, doc string, run func(*Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             strings.ReplaceAll(id, "-", "_"), // the framework refuses hyphens
		Doc:              doc,
		Requires:         append([]*analysis.Analyzer{scope.Analyzer, graph.Analyzer}, requires...),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			s := scope.Of(pass)
			rule := ID(pass.Analyzer)
			report := s.Report(rule)
			run(&Pass{
				Graph:    pass.ResultOf[graph.Analyzer].(*graph.Graph),
				Analysis: s.Capture(pass, report),
				report:   report,
			})
			// adrvet's own drivers settle and deliver the report themselves.
			if s.RuleIDs == nil {
				s.Diagnose(pass, s.Settle(rule).Findings)
			}
			return nil, nil
		},
	}
}

// ID returns the id by which users know an analyzer: its name, with hyphens for underscores.
func ID(a *analysis.Analyzer) string { return scope.RuleID(a) }

// A Pass is one run of one rule.
type Pass struct {
	*graph.Graph

	// Analysis has the results of the analyzers that the rule requires. It has
	// syntax and types only if the rule declares that it needs them.
	Analysis *analysis.Pass

	report *scope.Report
}

// Errorf reports what is certainly wrong. The caller may add to the finding.
func (p *Pass) Errorf(pos token.Position, format string, args ...any) *finding.Finding {
	return p.Reportf(finding.Error, pos, format, args...)
}

// Warnf reports what is probably wrong, or will be. The caller may add to the finding.
func (p *Pass) Warnf(pos token.Position, format string, args ...any) *finding.Finding {
	return p.Reportf(finding.Warning, pos, format, args...)
}

// Reportf reports a finding of either severity. The caller may add to it.
func (p *Pass) Reportf(severity finding.Severity, pos token.Position, format string, args ...any) *finding.Finding {
	return p.report.Add(severity, pos, fmt.Sprintf(format, args...))
}

// Uncheckedf says that the rule could not check something that the user asked
// for at pos, and how to mend that. The rule "unchecked" reports it as an error.
func (p *Pass) Uncheckedf(pos token.Position, format string, args ...any) {
	gap := scope.Gap{Pos: pos, Message: fmt.Sprintf(format, args...), Blind: true}
	p.report.Unchecked = append(p.report.Unchecked, gap)
	p.KeepWaivers()
}

// Notef remarks on something that the rule did not look at, and was not asked to.
func (p *Pass) Notef(format string, args ...any) {
	p.report.Notes = append(p.report.Notes, fmt.Sprintf(format, args...))
	p.KeepWaivers()
}

// KeepWaivers says that the rule's waivers may be needed even if they excuse nothing in this run.
func (p *Pass) KeepWaivers() { p.report.Partial = true }
