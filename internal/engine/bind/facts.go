package bind

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
)

// FactsOnly returns copies of the rules for a package that is wanted only as a
// dependency. They keep their names and flags, and do nothing but export Facts.
func FactsOnly(rules []*analysis.Analyzer) []*analysis.Analyzer {
	var copies []*analysis.Analyzer
	for _, a := range rules {
		if hasFacts(a) {
			copies = append(copies, a)
			continue
		}
		c := *a
		c.Run = func(*analysis.Pass) (any, error) { return nil, nil }
		c.ResultType = nil
		c.Requires = nil
		for _, required := range requirements(a) {
			if hasFacts(required) {
				c.Requires = append(c.Requires, required)
			}
		}
		copies = append(copies, &c)
	}
	return copies
}

// requirements returns, once each, the analyzers that some analyzers require through any chain.
func requirements(analyzers ...*analysis.Analyzer) []*analysis.Analyzer {
	var all []*analysis.Analyzer
	for _, a := range analyzers {
		all = appendNew(all, a.Requires...)
	}
	for i := 0; i < len(all); i++ {
		all = appendNew(all, all[i].Requires...)
	}
	return all
}

func hasFacts(a *analysis.Analyzer) bool { return len(a.FactTypes) > 0 }

// ScopesDependencies reports whether a driver will ask for the scope of packages
// that were not named. It runs an analyzer with Facts, and all that it requires, on every dependency.
func ScopesDependencies(rules []*analysis.Analyzer) bool {
	if slices.ContainsFunc(rules, hasFacts) {
		return true // a bound rule requires the scope
	}
	return slices.ContainsFunc(requirements(rules...), func(a *analysis.Analyzer) bool {
		return hasFacts(a) && slices.Contains(requirements(a), scope.Analyzer)
	})
}
