package compare

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// A Base is a repository as it was before the work in hand, beside what it is today.
type Base struct {
	Then, Today *snapshot.Snapshot
	Changed     []string // the files that were edited, added or deleted, sorted

	// Was returns what one of today's records was in Then, or nil if it is new.
	Was func(*records.Record) *records.Record
	// Origin returns the path that one of today's files had in the base. For a new file, that is its own.
	Origin func(file string) string

	gone     []string // the files that only Then has
	repinned bool     // it is no commit, but today with other pins
}

// NeedBase fails if a snapshot's base cannot be seen. What is new is then unknown, which is no clean pass.
func NeedBase(ctx context.Context, today *snapshot.Snapshot) error {
	base := today.BaseCommit()
	if err := base.Err(); err != nil {
		return err
	}
	if gap := today.History(ctx).Gap(); gap != "" && !base.NoCommits() {
		return fmt.Errorf("cannot tell what is new, since %s", gap)
	}
	return nil
}

// BaseOf derives the base from today's snapshot, so only the changed files are read again.
func BaseOf(ctx context.Context, today *snapshot.Snapshot) (*Base, error) {
	if err := NeedBase(ctx, today); err != nil {
		return nil, err
	}
	b := &Base{Then: snapshot.Empty(), Today: today, Changed: today.Files()}
	if !today.BaseCommit().NoCommits() {
		if err := b.restore(ctx); err != nil {
			return nil, fmt.Errorf("cannot read the base: %w", err)
		}
	}
	match := history.NewMatch(b.Then.Repo(), today.Repo())
	b.Was = match.Was
	b.Origin = match.Origins(b.gone)
	return b, nil
}

// Repinned is the base for a snapshot that differs from another only in the pins of its upstreams.
func Repinned(then, today *snapshot.Snapshot) *Base {
	match := history.NewMatch(then.Repo(), today.Repo())
	return &Base{Then: then, Today: today, Was: match.Was, Origin: match.Origins(nil), repinned: true}
}

func (b *Base) restore(ctx context.Context) error {
	past, err := b.Today.History(ctx).Before()
	if err != nil {
		return err
	}
	old, err := past.Restore()
	if err != nil {
		return err
	}
	// Against itself, the base has none of the findings that are about a change.
	b.Then = b.Today.With(old).WithCheckoutsOf(past.Commit).Against(history.At(past.Commit))
	b.Changed = slices.Sorted(maps.Keys(old))
	for _, file := range b.Changed {
		if old[file] != nil && b.Today.Source().Gone(file) {
			b.gone = append(b.gone, file)
		}
	}
	return nil
}
