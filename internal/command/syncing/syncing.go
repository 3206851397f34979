// Package syncing fetches the upstream logs, and moves their pins. No other command fetches one.
package syncing

import (
	"context"
	"errors"
	"fmt"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/internal/upstream"
	"github.com/adrvet/adrvet/records"
)

// Sync fetches each pinned commit that the cache lacks, and describes each upstream. It fails unless all
// can then be read. It also tries the pins of the revision base, which review and check --new compare with.
func Sync(ctx context.Context, ws workspace.Workspace, base string) (messages, notes []string, err error) {
	snap, err := openUnsynced(ctx, ws, base)
	if err != nil {
		return nil, nil, err
	}
	var failures []error
	for _, u := range snap.Sketch().Upstreams() {
		failures = append(failures, fetchPin(ctx, u))
	}
	if err := errors.Join(failures...); err != nil {
		return nil, nil, err
	}
	if then, err := compare.BaseOf(ctx, snap); err == nil { // a command that needs the base says why there is none
		for _, u := range then.Then.Sketch().Upstreams() {
			if err := fetchPin(ctx, u); err != nil {
				notes = append(notes, "the base has another pin, which was not fetched: "+err.Error())
			}
		}
	}

	if snap, err = ws.OpenAt(ctx, ws.Root(), base); err != nil {
		return nil, notes, err
	}
	for _, u := range snap.Sketch().Upstreams() {
		messages = append(messages, describe(u))
	}
	if messages == nil {
		messages = []string{"There is no upstream to sync."}
	}
	return messages, notes, nil
}

func openUnsynced(ctx context.Context, ws workspace.Workspace, base string) (*snapshot.Snapshot, error) {
	ws.Unsynced = true
	snap, err := ws.OpenAt(ctx, ws.Root(), base)
	if err != nil {
		return nil, err
	}
	return snap, workspace.NeedContract(snap.Repo()) // an adr.yaml that cannot be read may name any upstream
}

func describe(u *records.Upstream) string {
	where := "in " + u.Path
	if u.Path == "" {
		where = fmt.Sprintf("at %.12s", u.Commit)
	}
	return fmt.Sprintf("%s: %s %s", u.Name.Text, suggest.Count(len(u.Log.Records), "record"), where)
}

// fetchPin fetches an upstream's commit, if it has one.
func fetchPin(ctx context.Context, u *records.Upstream) error {
	if u.Origin.Commit == "" {
		return nil
	}
	return about(u, fetch(ctx, u.Origin))
}

// about puts an upstream's position and name before an error, which may be nil.
func about(u *records.Upstream, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: upstream %s %w", u.Name.Pos, u.Name.Text, err)
}

// fetch puts a commit in the cache. Its error follows the upstream's name in a sentence.
func fetch(ctx context.Context, o records.Origin) error {
	err := upstream.Sync(ctx, o)
	if errors.Is(err, git.ErrNoCommit) {
		return fmt.Errorf("has no commit %.12s; correct the pin, or move it with adrvet sync --update", o.Commit)
	}
	return unreachable(ctx, o, err)
}

// Newest fetches the newest commit of a repository's default branch, and returns its id.
// Its error follows the upstream's name in a sentence.
func Newest(ctx context.Context, o records.Origin) (commit string, err error) {
	if o.Commit, err = upstream.Newest(ctx, o); err != nil {
		return "", unreachable(ctx, o, err)
	}
	return o.Commit, fetch(ctx, o)
}

func unreachable(ctx context.Context, o records.Origin, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("was not fetched: %w", ctx.Err())
	}
	const remedy = "Check the address, and that git clone can reach it with your credentials"
	return fmt.Errorf("cannot be fetched from %s: %w\n%s", giturl.Public(o.Address), err, remedy)
}
