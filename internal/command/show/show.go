// Package show describes one record: its fields, its edges, and who cites it.
package show

import (
	"context"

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
	detail.Constraints, err = constraintsOf(ctx, snap, r)
	return detail, workspace.SkipNotes(skipped), err
}
