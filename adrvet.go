// Package adrvet builds the adrvet command with rules of one's own.
//
// Write a rule with package [github.com/adrvet/adrvet/rule], or take any
// [analysis.Analyzer], and call [Main] from a main package.
package adrvet

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/frontend"
)

// Main runs adrvet on the process's command line, with more rules beside its
// own: as "adrvet check" and the other commands, as a server for editors and
// agents, as a multichecker, or as a tool for go vet. It does not return.
func Main(rules ...*analysis.Analyzer) {
	program := "adrvet"
	if len(rules) > 0 { // the standard build would not run them
		program = strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	}
	frontend.Main(program, append(analyzers.All(), rules...))
}
