// Package show describes one record: its fields, its edges, and who cites it.
package show

import (
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Record describes a record of the snapshot, and notes the files that could not be searched for citations.
func Record(ctx context.Context, snap *snapshot.Snapshot, r *records.Record) (view.Detail, []string, error) {
	citing, skipped, err := snap.Citing(ctx, snap.Files())
	if err != nil {
		return view.Detail{}, nil, err
	}
	detail := view.DetailOf(r, citing)
	lines, err := constraintsOf(ctx, snap, r)
	detail.Constraints = lines[r]
	return detail, workspace.SkipNotes(skipped), err
}

// All describes every record, those of upstreams too, in one reading of the code.
func All(ctx context.Context, snap *snapshot.Snapshot) ([]view.Detail, error) {
	citing, _, err := snap.Citing(ctx, snap.Files())
	if err != nil {
		return nil, err
	}
	list := slices.Collect(snap.Repo().AllRecords())
	lines, err := constraintsOf(ctx, snap, list...)
	details := view.DetailsOf(list, citing)
	for i, r := range list {
		details[i].Constraints = lines[r]
	}
	return details, err
}
