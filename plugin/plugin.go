// Package plugin registers adrvet as a golangci-lint module plugin.
package plugin

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/frontend/driver"
	"github.com/adrvet/adrvet/rule/finding"
)

func init() { Register("adrvet") }

// Register registers another linter, which runs more rules beside adrvet's own.
// Call it from an init function, and enable that linter in place of "adrvet".
func Register(name string, rules ...*analysis.Analyzer) {
	register.Plugin(name, func(raw any) (register.LinterPlugin, error) {
		return newLinter(context.Background(), name, raw, append(analyzers.All(), rules...))
	})
}

type settings struct {
	Strict   bool   `json:"strict"`
	Base     string `json:"base"`
	Baseline string `json:"baseline"`
}

type linter struct {
	settings
	name       string
	bound      bind.Bound
	digest     string
	needsTypes bool
	crowded    bool // there are more findings than golangci-lint shows by default
}

func newLinter(ctx context.Context, name string, raw any, rules []*analysis.Analyzer) (*linter, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("adrvet takes the settings strict, base and baseline: %w", err)
	}
	if err := bind.Validate(rules); err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folders := driver.Folders(dir, os.Args[1:])
	packages := &scope.Packages{
		Settings:   scope.Settings{BaselineFile: s.Baseline},
		Base:       s.Base,
		AnchorFrom: anchorFrom(dir, folders),
	}
	digest, err := driver.Digest(ctx, packages, folders, rules)
	if err != nil {
		return nil, err
	}
	needsTypes, err := driver.NeedsTypes(ctx, packages, folders, rules)
	if err != nil {
		return nil, err
	}

	l := &linter{settings: s, name: name, digest: digest.Sum, needsTypes: needsTypes}
	l.bound = bind.Rules(rules, bind.Driver{
		Scope:   func(pass *analysis.Pass) (*scope.Scope, error) { return packages.Scope(ctx, pass) },
		NoFacts: !needsTypes,
	})
	total := 0
	for _, res := range digest.Results {
		total += len(res.Findings)
		if slices.Contains(os.Args, "run") {
			l.remark(res)
		}
	}
	l.crowded = total > issueLimit
	return l, nil
}

// anchorFrom returns the last Go file that is named on the command line, or else the last folder.
func anchorFrom(dir string, folders []string) string {
	for _, arg := range slices.Backward(os.Args[1:]) {
		file := tree.Absolute(dir, arg)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && gofiles.Is(file) {
			return file
		}
	}
	return folders[len(folders)-1]
}

// remark says what the issues will leave out. Once analyzers run, golangci-lint silences all output.
func (l *linter) remark(res *check.Result) {
	if len(res.Repo().Logs) == 0 {
		driver.Note(driver.NoRecords)
	}
	for _, note := range res.Caveats {
		driver.Note(note)
	}
	for _, f := range res.Findings {
		hidden := f.Severity == finding.Warning && !l.Strict
		if hidden && f.Rule == scope.UncheckedRule {
			driver.Note(f.Message)
		}
	}
	// Every issue fails a run, so warnings cannot be issues.
	if n := finding.Count(res.Findings, finding.Warning); n > 0 && !l.Strict {
		fmt.Fprintf(os.Stderr, "adrvet: %s not shown; run adrvet check, or set strict\n", suggest.Count(n, "warning"))
	}
}

func (l *linter) GetLoadMode() string {
	if l.needsTypes {
		return register.LoadModeTypesInfo
	}
	return register.LoadModeSyntax
}

func (l *linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:             strings.ReplaceAll(l.name, "-", "_"),
		Doc:              "check decision records and the citations of them",
		Requires:         append(slices.Clone(l.bound.Rules), l.bound.Scope),
		RunDespiteErrors: true,
		Run:              l.report,
	}, {
		// The names of analyzers are part of golangci-lint's cache key, and records are not.
		Name: fmt.Sprintf("adrdigest_%s_%t", l.digest, l.crowded),
		Doc:  "keep cached results in step with the records",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}
