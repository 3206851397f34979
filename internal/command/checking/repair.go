package checking

import (
	"context"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

// A fix that overlaps another waits for the next round. This ends fixes that keep making work for each other.
const mostRounds = 10

// RepairOptions says what to repair. It names a repository and not a snapshot, since each round reads the disk again.
type RepairOptions struct {
	Options
	Root   string
	Base   string // the git revision to compare with; "" for the default branch
	Unsafe bool   // also take the fixes that may be wrong
	DryRun bool   // plan one round, and write nothing
}

// Repaired is what a repair did.
type Repaired struct {
	Remaining *check.Result // the findings that are left; after a dry run, all of them
	Count     int           // the findings that were repaired
	Diff      string        // of a dry run
	Notes     []string      // the fixes that were not taken, and why
}

// Repair checks a repository and applies the fixes of its findings, until none is left.
func Repair(ctx context.Context, ws workspace.Workspace, opts RepairOptions) (Repaired, error) {
	unlock, err := change.Lock(ctx, opts.Root)
	if err != nil {
		return Repaired{}, err
	}
	defer unlock()

	count := 0
	for round := 0; ; round++ {
		snap, err := ws.OpenAt(ctx, opts.Root, opts.Base)
		if err != nil {
			return Repaired{}, err
		}
		res, err := Run(ctx, snap, opts.Options)
		if err != nil {
			return Repaired{}, err
		}
		w := author.New(ctx, ws, snap, opts.Rules)
		planned, err := w.Fix(res, opts.wants)
		switch {
		case err != nil:
			return Repaired{Notes: w.Notes}, err
		case opts.DryRun:
			return Repaired{Remaining: res, Diff: w.Diff(), Notes: w.Notes}, nil
		case planned == 0:
			// Every round makes the same notes again, so only the last one's are kept.
			return Repaired{Remaining: res, Count: count, Notes: w.Notes}, nil
		case round == mostRounds:
			return Repaired{Remaining: res, Count: count}, nil
		}
		if err := w.Commit(); err != nil {
			return Repaired{}, err
		}
		count += planned
	}
}

func (opts RepairOptions) wants(fix *finding.Fix) bool {
	allowed := opts.Unsafe || !fix.Unsafe
	return allowed && opts.Paths.Covers(fix.File.Path)
}
