package checking

import (
	"context"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/rule/finding"
)

// A fix that overlaps another waits for the next round. This ends fixes that keep making work for each other.
const mostRounds = 10

// RepairOptions says what a check writes. It names a repository and not a snapshot, since the lock comes first.
type RepairOptions struct {
	Options
	Root          string
	Base          string // the git revision to compare with; "" for the default branch
	Fix           bool   // take the safe fixes
	Unsafe        bool   // also take the fixes that may be wrong
	WriteBaseline bool   // of the findings that remain
	DryRun        bool   // write nothing
}

// Repaired is what a repair did.
type Repaired struct {
	Remaining *check.Result // the findings that are left; after a dry run, all of them
	Count     int           // the findings that were repaired
	Baseline  SavedBaseline
	Diff      string   // of a dry run
	Notes     []string // the fixes that were not taken, and why
}

// Repair checks a repository, and writes the fixes and the baseline as one change.
func Repair(ctx context.Context, ws workspace.Workspace, opts RepairOptions) (Repaired, error) {
	unlock, err := change.Lock(ctx, opts.Root, ws.Note)
	if err != nil {
		return Repaired{}, err
	}
	defer unlock()

	snap, err := ws.OpenAt(ctx, opts.Root, opts.Base)
	if err != nil {
		return Repaired{}, err
	}
	opts.NoBaseline = opts.NoBaseline || opts.WriteBaseline
	found, err := Run(ctx, snap, opts.Options)
	if err != nil {
		return Repaired{}, err
	}

	plan := change.New(snap.Source())
	repaired := Repaired{Remaining: found}
	if opts.Fix {
		if err := repaired.planFixes(ctx, ws, plan, opts); err != nil {
			return repaired, err
		}
	}
	if opts.WriteBaseline {
		if repaired.Baseline, err = planBaseline(plan, repaired.Remaining, opts.Paths); err != nil {
			return repaired, err
		}
	}
	if opts.DryRun {
		repaired.Remaining = found
		repaired.Diff = plan.Diff()
		return repaired, nil
	}
	return repaired, plan.Commit(ctx)
}

// planFixes adds fixes to the plan and checks its result, until no fix is left.
func (r *Repaired) planFixes(ctx context.Context, ws workspace.Workspace, plan *change.Plan, opts RepairOptions) error {
	for range mostRounds {
		snap := r.Remaining.Snapshot
		w := author.New(ctx, ws, snap, opts.Rules)
		taken, err := w.Fix(r.Remaining, opts.wants)
		r.Notes = w.Notes // every round makes the same notes again
		if err != nil || taken == 0 {
			return err
		}
		if err := plan.Extend(w.Plan()); err != nil {
			return err
		}
		r.Count += taken
		if r.Remaining, err = Run(ctx, snap.With(w.Plan().Overlay()), opts.Options); err != nil {
			return err
		}
	}
	return nil
}

func (opts RepairOptions) wants(fix *finding.Fix) bool {
	allowed := opts.Unsafe || !fix.Unsafe
	return allowed && opts.Paths.Covers(fix.File.Path)
}
