// Package check runs the rules on a repository in any language. It is a driver
// that needs no Go toolchain, module or build.
package check

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Result is what a run found.
type Result struct {
	*scope.Scope
	Findings  []finding.Finding // by position
	Notes     []string          // what was not checked
	Baselined int
}

// Run checks the logs of opts.Repo, and the citations in opts.Files. Given
// no rules, it runs them all.
func Run(opts *scope.Options, rules ...*analysis.Analyzer) (*Result, error) {
	if len(rules) == 0 {
		rules = analyzers.All()
	}
	if err := opts.History(opts.Repo).Err(); err != nil {
		return nil, err
	}
	opts.Deliver = func(*analysis.Pass, *scope.Scope, []finding.Finding) {} // they are read from the results
	everything := &packages.Package{
		ID: "repository", Name: "repository", PkgPath: "repository",
		Fset: token.NewFileSet(), Types: types.NewPackage("repository", "repository"),
		TypesSizes: types.SizesFor("gc", "amd64"), TypesInfo: &types.Info{},
	}
	graph, err := checker.Analyze(rule.Bind(rules, opts, false), []*packages.Package{everything}, nil)
	if err != nil {
		return nil, err
	}
	var res Result
	for _, act := range graph.Roots {
		if act.Err != nil {
			return nil, fmt.Errorf("%s: %w", act.Analyzer.Name, act.Err)
		}
		out := act.Result.(*rule.Result)
		res.Scope, res.Findings, res.Notes = out.Scope, append(res.Findings, out.Findings...), append(res.Notes, out.Notes...)
		for _, n := range out.Baselined {
			res.Baselined += n
		}
	}
	finding.Sort(res.Findings)
	slices.Sort(res.Notes)
	res.Notes = slices.Compact(res.Notes)
	return &res, nil
}
