package scope

import (
	"context"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer gives a pass its *Scope. adrvet's own drivers run it on the snapshot
// that they hold. Any other driver gives no way to share one, and cannot say
// when one has gone stale, so there each package reads the repository afresh.
var Analyzer = &analysis.Analyzer{
	Name:             "adrscope",
	Doc:              "decide which files and decision records a pass answers for",
	Run:              func(pass *analysis.Pass) (any, error) { return new(Packages).Scope(context.Background(), pass) },
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*Scope](),
}

// Of returns the scope of a pass whose analyzer requires [Analyzer].
func Of(pass *analysis.Pass) *Scope { return pass.ResultOf[Analyzer].(*Scope) }

// AfterAll is required by a rule that judges what the other rules found. Under
// adrvet's own drivers it then runs after them all, an outsider's too. Of two
// such rules, the one that is listed later runs later.
var AfterAll = &analysis.Analyzer{
	Name:             "adrafter",
	Doc:              "mark a rule that runs after the others",
	Run:              func(*analysis.Pass) (any, error) { return nil, nil },
	RunDespiteErrors: true,
}

// RuleID returns the id by which users know an analyzer. The framework refuses hyphens in a name.
func RuleID(a *analysis.Analyzer) string { return strings.ReplaceAll(a.Name, "_", "-") }
