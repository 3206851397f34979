// Package check runs rules on a snapshot of a repository in any language. It
// needs no Go toolchain, module or build, unless a rule needs Go's types.
package check

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// Options says what one run checks.
type Options struct {
	scope.Settings
	Rules    []*analysis.Analyzer
	Paths    []string // the files to check beside the logs, sorted
	SkipLogs bool     // check only Paths
	Types    Types
}

// Types says when a run loads Go packages.
type Types int

// The choices.
const (
	TypesIfRequired Types = iota // only for a rule that cannot do without
	TypesIfUseful                // also for a rule that finds more with them
	TypesNever
	TypesLeftToDriver // a Go driver will load the packages; rules load only what it does not
)

// A Result is what a run found.
type Result struct {
	*snapshot.Snapshot
	Options Options

	Findings  []finding.Finding // by position
	Excused   []finding.Finding // those that are waived or in the baseline, by position
	Older     []finding.Finding // those that check --new left out, since the base has them too
	Ignored   []cite.Ignored    // the mentions about which a sign hid a finding
	Notes     []string          // what was not looked at
	Caveats   []string          // those of the notes that the Go drivers print too
	Unchecked []scope.Gap       // what was asked for and could not be checked
	Read      []*cite.File      // the files that say anything about records, and the logs' own
	Skipped   []source.Skip
	Baselined int
}

// Run checks a snapshot. It fails if the context ends, or the base or a rule is at fault.
func Run(ctx context.Context, snap *snapshot.Snapshot, opts Options) (*Result, error) {
	if snap.Base != "" {
		if err := snap.BaseCommit().Err(); err != nil {
			return nil, err
		}
	}
	res := &Result{Snapshot: snap, Options: opts}
	goPackages, gaps := loadPackages(ctx, snap, opts)
	passes, parts := divide(snap, opts, goPackages, gaps)

	bound := bind.Rules(opts.Rules, bind.Driver{
		NoFacts: len(goPackages) == 0,
		Scope: func(pass *analysis.Pass) (*scope.Scope, error) {
			return scope.New(ctx, snap, opts.Settings, parts[pass.Pkg])
		},
	})
	graph, err := checker.Analyze(append(bound.Rules, bound.Scope), passes, nil)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	for _, action := range graph.Roots {
		if err := res.add(action); err != nil {
			return nil, err
		}
	}
	res.sort()
	return res, nil
}

// divide gives each Go package its own files, and all the rest to a pass that stands for the repository.
func divide(
	snap *snapshot.Snapshot, opts Options, goPackages []*packages.Package, unloaded []scope.Gap,
) ([]*packages.Package, map[*types.Package]scope.Part) {
	parts := map[*types.Package]scope.Part{}
	taken := map[string]bool{}
	for _, pkg := range goPackages {
		part := scope.Part{HasTypes: true}
		for _, name := range pkg.GoFiles {
			file := tree.Relative(snap.Root, name)
			if _, wanted := slices.BinarySearch(opts.Paths, file); wanted && !taken[file] {
				taken[file] = true
				part.Paths = append(part.Paths, file)
			}
		}
		slices.Sort(part.Paths)
		parts[pkg.Types] = part
	}

	repository := &packages.Package{
		ID:         "repository",
		Name:       "repository",
		PkgPath:    "repository",
		Fset:       token.NewFileSet(),
		Types:      types.NewPackage("repository", "repository"),
		TypesSizes: types.SizesFor("gc", "amd64"),
		TypesInfo:  &types.Info{},
	}
	parts[repository.Types] = scope.Part{
		OwnsLogs:    !opts.SkipLogs,
		Paths:       slices.DeleteFunc(slices.Clone(opts.Paths), func(file string) bool { return taken[file] }),
		TypesInRun:  opts.Types == TypesIfUseful,
		Unloaded:    unloaded,
		NoTypes:     opts.Types == TypesNever,
		ByPackage:   opts.Types == TypesLeftToDriver,
		ForCacheKey: opts.Types == TypesLeftToDriver,
	}
	return append([]*packages.Package{repository}, goPackages...), parts
}

// add takes in the result of one analyzer on one pass.
func (res *Result) add(action *checker.Action) error {
	switch {
	case action.Err != nil && action.Package.IllTyped:
		return nil // the analyzer does not run on a broken package, which loadPackages has reported
	case action.Err != nil:
		return fmt.Errorf("%s: %w", scope.RuleID(action.Analyzer), action.Err)
	}
	s, isScope := action.Result.(*scope.Scope)
	if !isScope {
		return nil
	}
	res.Read = append(res.Read, s.Files...)
	res.Ignored = append(res.Ignored, s.Ignored()...)
	res.Skipped = append(res.Skipped, s.Skipped...)
	res.Unchecked = append(res.Unchecked, s.Gaps()...)
	for _, outcome := range s.Outcomes() {
		res.Findings = append(res.Findings, outcome.Findings...)
		res.Excused = append(res.Excused, outcome.Excused...)
		res.Notes = append(res.Notes, outcome.Notes...)
		res.Caveats = append(res.Caveats, outcome.Caveats...)
		for _, n := range outcome.Baselined {
			res.Baselined += n
		}
	}
	return nil
}

func (res *Result) sort() {
	finding.Sort(res.Findings)
	finding.Sort(res.Excused)
	reportsGaps := func(a *analysis.Analyzer) bool { return scope.RuleID(a) == scope.UncheckedRule }
	if !slices.ContainsFunc(res.Options.Rules, reportsGaps) {
		for _, gap := range res.Unchecked {
			res.Notes = append(res.Notes, gap.Message)
		}
	}
	slices.Sort(res.Caveats)
	res.Caveats = slices.Compact(res.Caveats)
	res.Notes = append(res.Notes, res.Caveats...)
	slices.Sort(res.Notes)
	res.Notes = slices.Compact(res.Notes)
}
