// Package show describes one record: its fields, its edges, and who cites it.
package show

import (
	"context"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// An Answer describes a record.
type Answer struct {
	Detail view.Detail
	Notes  []string // the files that could not be searched for citations
}

// Record describes a record of the snapshot.
func Record(ctx context.Context, snap *snapshot.Snapshot, r *records.Record) (Answer, error) {
	citing, skipped, err := snap.Citing(ctx, snap.Files())
	if err != nil {
		return Answer{}, err
	}
	detail := view.DetailOf(r, citing)
	if detail.Constraints, err = constraintsOf(ctx, snap, r); err != nil {
		return Answer{}, err
	}
	return Answer{Detail: detail, Notes: workspace.SkipNotes(skipped)}, nil
}
