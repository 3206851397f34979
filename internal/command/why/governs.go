package why

import (
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/records"
)

// blockTies returns the lines in force of a record's adrvet blocks that apply to a subject.
func blockTies(set *constraint.Set, bearing *verify.Bearing, r *records.Record, s subject) (ties []view.Tie) {
	for _, c := range set.Of(r) {
		if !set.Binds(c) || !bearing.Bears(c, s.files...) {
			continue
		}
		tie := view.Tie{Cause: view.Constrained, Record: r, Path: r.Path, Line: c.Pos.Line, Text: c.Text, Reason: c.Reason}
		tie.Wide = c.IsWide()
		if c.Verb == constraint.Governs {
			tie.Cause = view.Governs
			tie.Text = strings.TrimSpace(strings.TrimPrefix(c.Text, string(constraint.Governs)))
		}
		ties = append(ties, tie)
	}
	return ties
}

// fieldTies returns the places in a record's fields that hold a subject, or some of it.
func fieldTies(r *records.Record, s subject) (ties []view.Tie) {
	for _, place := range constraint.FieldPlaces(r) {
		if place.HasAny(s.files, place.Covers) {
			ties = append(ties, view.Tie{Cause: view.Governs, Record: r, Path: r.Path, Line: place.Pos.Line, Text: place.Text})
		}
	}
	return ties
}
