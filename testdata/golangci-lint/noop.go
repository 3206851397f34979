package main

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

// noop is a plugin that does nothing, to measure what golangci-lint itself costs.
type noop struct{}

func init() {
	register.Plugin("noop", func(any) (register.LinterPlugin, error) { return noop{}, nil })
}

func (noop) GetLoadMode() string { return register.LoadModeSyntax }

func (noop) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	run := func(*analysis.Pass) (any, error) { return nil, nil }
	return []*analysis.Analyzer{{Name: "noop", Doc: "do nothing", Run: run}}, nil
}
