// Package constraintcheck is the analyzer that checks a pass's share of the code
// against the constraints, once for both of the rules that report on that.
package constraintcheck

import (
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/reach"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// Analyzer reports nothing itself. Its result is a [Results].
var Analyzer = &analysis.Analyzer{
	Name:             "adrconstraints",
	Doc:              "check the code against the constraints of decision records",
	Requires:         []*analysis.Analyzer{scope.Analyzer, reach.Analyzer},
	Run:              run,
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[Results](),
}

// Results has a result for each line in force. The pass that owns the logs also gets
// those of lift lines and of proposed records, which say only what is wrong with the line.
type Results []*verify.Result

// Of returns the results of a rule that requires [Analyzer].
func Of(p *rule.Pass) Results { return p.Analysis.ResultOf[Analyzer].(Results) }

// Needs asks a Go driver for types where a ban is judged package by package.
// Anything else that needs them, package verify loads for itself.
var Needs = rule.Declare(rule.Needs{Types: bannedFrom, TypesOptional: true})

func bannedFrom(log *records.Log) []string {
	var patterns []string
	for _, r := range log.Records {
		for _, c := range constraint.Parse(r).Constraints {
			if c.Verb != constraint.Forbid || !c.NeedsTypes() || !r.Enforceable() {
				continue
			}
			for _, place := range c.Places() {
				if strings.HasSuffix(place.Base, ".go") {
					patterns = append(patterns, "./"+path.Dir(place.Base))
				} else {
					patterns = append(patterns, "./"+path.Join(place.Base, "..."))
				}
			}
		}
	}
	return patterns
}

func run(pass *analysis.Pass) (any, error) {
	s := scope.Of(pass)
	if !s.MayHaveConstraints() {
		return Results(nil), nil
	}
	set := s.Constraints()
	var lines []*constraint.Constraint
	for _, c := range set.All() {
		isDraft := c.Record.Standing() == records.Proposed
		isLift := c.Verb == constraint.Lift && c.Record.Enforceable()
		isOurs := s.OwnsLogs && c.Record.Log.Upstream == ""
		if isWanted(s.Config(c.Record.Path)) && (set.Binds(c) || (isOurs && (isDraft || isLift))) {
			lines = append(lines, c)
		}
	}
	if lines == nil {
		return Results(nil), nil
	}
	results, err := verify.Check(s.Context, s.Snapshot, lines, verify.Options{
		NoTypes:  s.NoTypes,
		Share:    shareOf(pass, s),
		OnlyLine: func(c *constraint.Constraint) bool { return !set.Binds(c) },
	})
	if err != nil || s.HasTypes { // the pass for the repository follows chains for all
		return Results(results), err
	}
	passing, err := verify.Through(s.Context, s.Snapshot, lines, s.Through, s.NoTypes)
	return Results(append(results, passing...)), err
}

func isWanted(config *contract.Config) bool {
	return config.Lint.Level("violation") != "off" || config.Lint.Level("constraint") != "off"
}

func shareOf(pass *analysis.Pass, s *scope.Scope) *verify.Share {
	share := &verify.Share{OwnsLogs: s.OwnsLogs, Files: s.Paths}
	if s.HasTypes && len(s.Paths) > 0 {
		share.Package = packageOf(pass, s)
	}
	if s.ByPackage && s.OwnsLogs {
		share.Files = slices.Concat(s.Paths, outsidePackages(s))
		slices.Sort(share.Files)
		share.Files = slices.Compact(share.Files)
	}
	if s.ForCacheKey {
		// A driver's own key covers the files that it builds.
		share.Elsewhere = func(file string) bool {
			return gofiles.Builds(filepath.Join(s.Root, file)) && isInPackage(s, file)
		}
	}
	return share
}

func packageOf(pass *analysis.Pass, s *scope.Scope) *verify.Package {
	pkg := &verify.Package{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
	if !s.ByPackage {
		return pkg // check has said which packages do not compile, and has no Facts for other projects'
	}
	pkg.Dir = tree.Relative(s.Root, filepath.Dir(gofiles.Of(pass)[0]))
	pkg.Reach, _ = pass.ResultOf[reach.Analyzer].(reach.Imports) // nil in a run without Facts
	return pkg
}

// outsidePackages returns the files that a Go driver gives to no package. They go to the pass that owns the logs.
func outsidePackages(s *scope.Scope) []string {
	return slices.DeleteFunc(slices.Clone(s.Snapshot.Files()), func(file string) bool { return isInPackage(s, file) })
}

func isInPackage(s *scope.Scope, file string) bool {
	if !strings.HasSuffix(file, ".go") {
		return false
	}
	module := s.Constraints().Modules().Holding(path.Dir(file))
	if module == "" || gofiles.Unlisted(tree.Relative(module, file)) || tree.FolderRole(module).Has(tree.Fixture) {
		return false
	}
	// An orphan that cites a record is already among its module's own files.
	isOrphan := gofiles.Orphan(filepath.Join(s.Root, module), filepath.Join(s.Root, file))
	return !isOrphan || s.Cited(s.Context, file) != nil
}
