package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/internal/engine/scope"
)

// Bind returns copies of the rules that run with a driver's options. Without
// facts they need no types, and a driver need not load dependencies.
func Bind(rules []*analysis.Analyzer, opts *scope.Options, facts bool) []*analysis.Analyzer {
	copies := map[*analysis.Analyzer]*analysis.Analyzer{}
	var bind func(list []*analysis.Analyzer) []*analysis.Analyzer
	bind = func(list []*analysis.Analyzer) []*analysis.Analyzer {
		var bound []*analysis.Analyzer
		for _, a := range list {
			if len(a.FactTypes) > 0 && !facts {
				continue
			}
			if copies[a] == nil {
				clone := *a
				clone.Requires, copies[a] = bind(a.Requires), &clone
			}
			bound = append(bound, copies[a])
		}
		return bound
	}
	bound := bind(rules)
	copies[graph.Analyzer].Run = func(pass *analysis.Pass) (any, error) { return opts.For(pass), nil }
	for _, a := range rules {
		opts.Rules = append(opts.Rules, ID(a))
	}
	return bound
}
