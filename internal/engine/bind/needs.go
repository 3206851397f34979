package bind

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// Needs is what some rules have declared that they read.
type Needs []rule.Needs

// NeedsOf gathers the declarations of some rules.
func NeedsOf(rules ...*analysis.Analyzer) Needs {
	var all Needs
	for _, a := range rules {
		declared := declaredBy(a)
		if len(declared) == 0 && expectsTypes(a) {
			declared = Needs{{Types: func(*records.Log) []string { return []string{"./..."} }}}
		}
		all = append(all, declared...)
	}
	return all
}

func declaredBy(a *analysis.Analyzer) Needs {
	var all Needs
	for _, required := range a.Requires {
		if required.ResultType == reflect.TypeFor[rule.Needs]() {
			needs, _ := required.Run(nil) // a declaration reads nothing of its pass, and cannot fail
			all = append(all, needs.(rule.Needs))
		}
	}
	return all
}

// expectsTypes reports whether an analyzer is a plain one, or rests on one that passes Facts.
func expectsTypes(a *analysis.Analyzer) bool {
	madeByRuleNew := slices.Contains(a.Requires, scope.Analyzer)
	return !madeByRuleNew || slices.ContainsFunc(a.Requires, hasFacts)
}

func (all Needs) requireTypes() bool {
	return slices.ContainsFunc(all, func(n rule.Needs) bool { return n.Types != nil && !n.TypesOptional })
}

// Required returns the needs without the types that are only optional.
func (all Needs) Required() Needs {
	required := slices.Clone(all)
	for i := range required {
		if required[i].TypesOptional {
			required[i].Types = nil
		}
	}
	return required
}

// Packages returns the patterns of the Go packages whose types are needed, sorted.
// It parses the records only if some rule may need types.
func (all Needs) Packages(snap *snapshot.Snapshot) []string {
	var patterns []string
	for _, n := range all {
		if n.Types == nil {
			continue
		}
		for _, log := range snap.Repo().AllLogs() {
			patterns = append(patterns, n.Types(log)...)
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// History reports whether any rule compares a log with the base.
func (all Needs) History(log *records.Log) bool {
	return slices.ContainsFunc(all, func(n rule.Needs) bool { return n.History != nil && n.History(log) })
}

// Files returns the other files that the rules read for a log.
func (all Needs) Files(repo *records.Repo, log *records.Log) []string {
	var files []string
	for _, n := range all {
		if n.Files != nil {
			files = append(files, n.Files(repo, log)...)
		}
	}
	return files
}
