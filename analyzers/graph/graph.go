// Package graph is the analyzer that every rule requires. It loads the records
// once for each repository, and finds the citations in the files of a pass.
package graph

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
)

var defaults scope.Options

// Analyzer reports nothing itself.
var Analyzer = &analysis.Analyzer{
	Name:             "adrgraph",
	Doc:              "load the decision records and their citations",
	Run:              func(pass *analysis.Pass) (any, error) { return defaults.For(pass), nil },
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*scope.Scope](),
}
