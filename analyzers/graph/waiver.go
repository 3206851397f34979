package graph

import (
	"go/token"
	"iter"
)

// A Waiver is an adrvet:ignore comment.
type Waiver struct {
	Pos    token.Position
	Rules  []string // the ids that it names
	Reason string
}

// Waivers yields the waivers in [Graph.Files], and in the files of [Graph.Logs].
func (g *Graph) Waivers() iter.Seq[Waiver] {
	return func(yield func(Waiver) bool) {
		for _, f := range g.scope.Files {
			for _, w := range f.Waivers() {
				if !yield(Waiver{Pos: w.Pos, Rules: w.Rules, Reason: w.Reason}) {
					return
				}
			}
		}
	}
}
