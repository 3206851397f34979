// Package adrvet builds the adrvet command with rules of one's own.
//
// Write a rule with package [github.com/adrvet/adrvet/rule], or take any
// [analysis.Analyzer], and call [Main] from a main package.
package adrvet

import (
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/frontend"
	"github.com/adrvet/adrvet/internal/frontend/cli"
)

// Main runs adrvet on the process's command line, with more rules beside its
// own: as "adrvet check" and the other commands, as a multichecker, or as a tool
// for go vet. It does not return.
//
// The binary lacks the commands lsp and mcp, whose libraries are large.
func Main(rules ...*analysis.Analyzer) {
	frontend.Main(append(analyzers.All(), rules...), cli.Servers{})
}
