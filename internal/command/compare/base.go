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

	was     map[*records.Record]*records.Record
	gone    []string // the files that only Then has
	origins map[string]string
	likes   *likeness // of the files that are gone; nil until it is needed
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
	b := &Base{Today: today, was: map[*records.Record]*records.Record{}, origins: map[string]string{}}
	if today.BaseCommit().NoCommits() {
		b.Then = snapshot.Empty()
		b.Changed = today.Files()
		return b, nil
	}

	h := today.History(ctx)
	old, err := h.Restore()
	if err != nil {
		return nil, fmt.Errorf("cannot read the base: %w", err)
	}
	past, _ := h.Before() // Restore has returned any error
	// Against itself, the base has none of the findings that are about a change.
	b.Then = today.With(old).Against(history.At(past.Commit))
	b.Changed = slices.Sorted(maps.Keys(old))
	for _, file := range b.Changed {
		if old[file] != nil && today.Source().Gone(file) {
			b.gone = append(b.gone, file)
		}
	}
	b.matchRecords(past)
	return b, nil
}

// matchRecords carries history's pairing over to the records of Then, which are all parsed and linked.
func (b *Base) matchRecords(past *history.Past) {
	type name struct{ path, key string }
	then := map[name]*records.Record{}
	for r := range b.Then.Repo().Records() {
		then[name{path: r.Path, key: r.Key()}] = r
	}
	for r := range b.Today.Repo().Records() {
		b.origins[r.Path] = r.Path // two records from one template are alike enough to pass for a rename
		if old := past.Was(r); old != nil {
			b.was[r] = then[name{path: old.Path, key: old.Key()}]
			b.origins[r.Path] = old.Path
		}
	}
}

// Was returns what one of today's records was in Then, or nil if it is new.
func (b *Base) Was(r *records.Record) *records.Record { return b.was[r] }

// Origin returns the path that one of today's files had in the base. For a new file, that is its own.
func (b *Base) Origin(file string) string {
	if origin, known := b.origins[file]; known {
		return origin
	}
	if len(b.gone) == 0 || b.Then.Source().Has(file) {
		return file
	}
	// git would miss a rename that has not been staged.
	if b.likes == nil {
		b.likes = newLikeness(b.Then, b.gone)
	}
	b.origins[file] = b.likes.origin(b.Today, file)
	return b.origins[file]
}
