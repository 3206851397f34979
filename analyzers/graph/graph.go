// Package graph is the analyzer that gives a rule the decision records, and the
// citations of them:
//
//	g := pass.ResultOf[graph.Analyzer].(*graph.Graph)
//
// A rule made with rule.New has the graph already.
package graph

import (
	"context"
	"go/token"
	"iter"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Analyzer reports nothing itself. Its result is a *[Graph].
var Analyzer = &analysis.Analyzer{
	Name:             "adrgraph",
	Doc:              "load the decision records and their citations",
	Requires:         []*analysis.Analyzer{scope.Analyzer},
	Run:              func(pass *analysis.Pass) (any, error) { return &Graph{scope.Of(pass), pass.Fset}, nil },
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*Graph](),
}

// A Graph is one pass's view of a repository.
//
// A run has one pass, or one for each Go package. [Graph.Logs], [Graph.Records],
// [Graph.Citations] and [Graph.Files] give only what this pass answers for, so a
// rule that reports on those reports each thing once under every driver.
//
// Rules share the graph and run at the same time, so none may alter what it returns.
type Graph struct {
	scope *scope.Scope
	fset  *token.FileSet
}

// Context returns the run's context.
func (g *Graph) Context() context.Context { return g.scope.Context }

// Repo returns the whole repository, for looking things up. Read files through
// it, and not from the disk, so that a rule sees unsaved text too.
func (g *Graph) Repo() *records.Repo { return g.scope.Repo() }

// Logs returns the logs that this pass answers for: all of them, or none.
func (g *Graph) Logs() []*records.Log { return g.scope.Logs }

// Files returns the paths of the files that this pass answers for, sorted. Under
// a Go driver they are those of the package.
func (g *Graph) Files() []string { return g.scope.Paths }

// Skipped returns the files and folders in which this pass could not look for citations.
func (g *Graph) Skipped() []source.Skip { return g.scope.Skipped }

// Records yields the records of [Graph.Logs], less any that could not be read.
// Those of an archive with its own numbers are history, and are left out too.
func (g *Graph) Records() iter.Seq[*records.Record] {
	return func(yield func(*records.Record) bool) {
		for _, log := range g.Logs() {
			for _, r := range log.Records {
				if !r.Unreadable && !yield(r) {
					return
				}
			}
		}
	}
}

// TypedRecords yields those of [Graph.Records] that adr/v1 governs, with their
// kinds. A record of an undeclared kind is the kind rule's to report, once.
func (g *Graph) TypedRecords() iter.Seq2[*records.Record, *contract.Kind] {
	return func(yield func(*records.Record, *contract.Kind) bool) {
		for r := range g.Records() {
			if kind := r.Kind(); kind != nil && !yield(r, kind) {
				return
			}
		}
	}
}

// Citations yields the citations in [Graph.Files].
func (g *Graph) Citations() iter.Seq[Citation] {
	return func(yield func(Citation) bool) {
		for _, f := range g.scope.Files {
			for i := range f.Citations {
				if !yield(citationOf(&f.Citations[i])) {
					return
				}
			}
		}
	}
}

// CitationsIn returns the citations in any file of the repository, for looking things up.
func (g *Graph) CitationsIn(path string) []Citation {
	f := g.scope.Cited(g.Context(), path)
	if f == nil {
		return nil
	}
	citations := make([]Citation, len(f.Citations))
	for i := range f.Citations {
		citations[i] = citationOf(&f.Citations[i])
	}
	return citations
}

// Config returns the settings that apply to a file.
func (g *Graph) Config(path string) *contract.Config { return g.scope.Config(path) }

// RuleIDs returns the id of every rule in the run. It is nil under a driver other than adrvet's own.
func (g *Graph) RuleIDs() []string { return g.scope.RuleIDs }

// Pos translates a position in any file of the repository, for pass.Report.
func (g *Graph) Pos(position token.Position) token.Pos { return g.scope.Pos(g.fset, position) }

// Position translates a position in the pass's syntax, for a finding.
func (g *Graph) Position(pos token.Pos) token.Position { return g.scope.Position(g.fset, pos) }
