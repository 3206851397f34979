package rule

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/records"
)

// Needs is what a rule reads beside the graph. Drivers load no more than the
// rules need, and cache a result for only as long as those things stay the same.
//
// Each function is asked about each log, so that a rule costs nothing where it
// is not turned on. One that is nil means never.
type Needs struct {
	// Types returns the Go packages whose syntax and types the rule reads, as
	// patterns from the root of the repository: "./store", or "./..." for all.
	// A pass that is not a Go package has no syntax, and empty type information.
	Types func(*records.Log) []string

	// TypesOptional says that the rule is of use without types too, so that
	// "adrvet check" need not take the time to load them. The Go drivers still do.
	TypesOptional bool

	// History reports whether the rule compares the log with the base.
	History func(*records.Log) bool

	// Files returns the paths of the other files that the rule reads, given the
	// repository in which to look for them.
	Files func(*records.Repo, *records.Log) []string
}

// Declare returns an analyzer that a rule requires, to say what it needs. Give
// it to [New], or list it under Requires in a plain analyzer.
//
// A plain analyzer that declares nothing is taken to need the types of every
// package, since that is what the framework promises it.
func Declare(needs Needs) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "adrneeds",
		Doc:              "say what a rule reads beside the decision records",
		Run:              func(*analysis.Pass) (any, error) { return needs, nil },
		RunDespiteErrors: true,
		ResultType:       reflect.TypeFor[Needs](),
	}
}
