// Package plugin registers adrvet as a golangci-lint module plugin.
package plugin

import (
	"fmt"
	"os"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/frontend/driver"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

func init() { register.Plugin("adrvet", newLinter) }

type settings struct {
	Strict   bool   `json:"strict"`
	Base     string `json:"base"`
	Baseline string `json:"baseline"`
}

type linter struct {
	settings
	opts    *scope.Options
	digest  string
	facts   bool
	crowded bool // there are more findings than golangci-lint shows by default
}

func newLinter(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("adrvet takes the settings strict, base and baseline: %w", err)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folders := driver.Folders(dir, os.Args[1:])
	opts := &scope.Options{Base: s.Base, Baseline: s.Baseline, AnchorFrom: folders[len(folders)-1]}
	opts.Deliver = func(*analysis.Pass, *scope.Scope, []finding.Finding) {} // they are merged first
	if slices.Contains(os.Args, "run") {
		opts.Blind = driver.Note
	}
	digest, err := driver.Digest(opts, folders, analyzers.All())
	opts.Blind = nil // once is enough
	if err != nil {
		return nil, err
	}
	total := 0
	for _, res := range digest.Results {
		total += len(res.Findings)
		// Every issue fails a run, and this is the only place where output is not silenced.
		if n := finding.Count(res.Findings, finding.Warning); n > 0 && !s.Strict && slices.Contains(os.Args, "run") {
			fmt.Fprintf(os.Stderr, "adrvet: %s not shown; run adrvet check, or set strict\n", suggest.Count(n, "warning"))
		}
	}
	return &linter{s, opts, digest.Sum, driver.NeedsFacts(opts, folders), total > issueLimit}, nil
}

func (l *linter) GetLoadMode() string {
	if l.facts {
		return register.LoadModeTypesInfo
	}
	return register.LoadModeSyntax
}

func (l *linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{{
		Name:             "adrvet",
		Doc:              "check decision records and the citations of them",
		Requires:         rule.Bind(analyzers.All(), l.opts, l.facts),
		RunDespiteErrors: true,
		Run:              l.report,
	}, {
		// The names of analyzers are part of golangci-lint's cache key, and records are not.
		Name: fmt.Sprintf("adrdigest_%s_%t", l.digest, l.crowded),
		Doc:  "keep cached results in step with the records",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}
