package frozen

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// renumberings returns the records of the base that have other numbers today.
func renumberings(past *graph.Past) []frozentext.Renumbering {
	var moves []frozentext.Renumbering
	for old, now := range past.Changes() {
		if now != nil && old.Number != "" && now.Number != "" && now.Number != old.Number {
			moves = append(moves, frozentext.Renumbering{Old: old, Now: now})
		}
	}
	return moves
}

// following returns the old version as it would be with only the new numbers written into it.
// To cite a record by its new number changes nothing that was decided.
func following(old, now *records.Record, moves []frozentext.Renumbering) *records.Record {
	if len(moves) == 0 || old.Shared {
		return old
	}
	bare := edit.OwnNumbers(now)
	for _, move := range moves {
		for _, relation := range edit.Relations(now, move.Now.Number) {
			bare = append(bare, relation.Digits)
		}
	}
	text := frozentext.Follow(old.File, now.File, moves, func(offset int) bool {
		return slices.ContainsFunc(bare, func(s source.Span) bool { return s.Start == offset })
	})
	if text == old.File.Text {
		return old
	}
	// It is read under today's name, by which a heading's number is told from its title.
	followed := old.Log.Draft(source.Decode(now.Path, []byte(text)))
	followed.Name = old.Name
	followed.Path = old.Path
	return followed
}
