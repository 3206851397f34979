package graph

import (
	"iter"

	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
)

// ErrNoCommits is why there is no base in a repository in which every file is new.
var ErrNoCommits = history.ErrNoCommits

// A Past is the logs as they were at the base, matched with those of today.
type Past struct{ base *history.Past }

// Past returns the logs at the base. It fails if there is no history to compare
// with. A rule that calls it needs history.
func (g *Graph) Past() (*Past, error) {
	base, err := g.scope.History().Before()
	if err != nil {
		return nil, err
	}
	return &Past{base}, nil
}

// Changed returns the files that differ from the base, or are new or gone. It fails as [Graph.Past] does.
func (g *Graph) Changed() ([]string, error) { return g.scope.History().Changed() }

// Was returns a record as it was at the base, or nil if it is new. It fails as [Graph.Past] does.
func (g *Graph) Was(r *records.Record) (*records.Record, error) {
	past, err := g.Past()
	if err != nil {
		return nil, err
	}
	return past.Was(r), nil
}

// Was returns a record as it was, or nil if it is new. One that has not changed is returned itself.
func (p *Past) Was(r *records.Record) *records.Record { return p.base.Was(r) }

// Log returns a log as it was, or nil if it is new. Its records that have not changed have only their names.
func (p *Past) Log(log *records.Log) *records.Log { return p.base.Log(log) }

// Changes yields each record that has since been edited, moved or deleted, as it
// was and as it is. The second is nil if no log has it today.
func (p *Past) Changes() iter.Seq2[*records.Record, *records.Record] {
	return func(yield func(old, now *records.Record) bool) {
		for old := range p.base.Records() {
			if !p.base.Kept(old) && !yield(old, p.base.Now(old)) {
				return
			}
		}
	}
}
