package syncing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/review"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// Options says which pins to move.
type Options struct {
	Rules  []*analysis.Analyzer
	Names  []string // of the upstreams; none means all
	DryRun bool
}

// An Outcome is what moving the pins did, or would do.
type Outcome struct {
	Messages []string
	Review   *review.Review // of the move alone
	Moved    bool
}

// Update moves pins to the newest commits of their default branches. It moves all of them, or none.
func Update(ctx context.Context, ws workspace.Workspace, opts Options) (Outcome, error) {
	// The network comes first, so that the repository is not locked while it is slow.
	newest, err := fetchNewest(ctx, ws, opts.Names)
	if err != nil {
		return Outcome{}, err
	}
	unlock, err := change.Lock(ctx, ws.Root(), ws.Note)
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	before, err := openUnsynced(ctx, ws, "")
	if err != nil {
		return Outcome{}, err
	}

	var out Outcome
	plan := change.New(before.Source())
	for _, u := range before.Sketch().Upstreams() {
		if commit, isAsked := newest[u.Origin]; isAsked {
			out.Messages = append(out.Messages, describeMove(u, commit))
			if err := pin(plan, u, commit); err != nil {
				return Outcome{}, err
			}
		}
	}
	after := before.With(plan.Overlay())
	if err := after.NeedUpstreams(); err != nil {
		return Outcome{}, fmt.Errorf("%w\nNo pin was moved", err)
	}
	out.Moved = len(plan.Paths()) > 0
	out.Review, err = review.OfPins(ctx, before, after, check.Options{Rules: opts.Rules})
	if err != nil || opts.DryRun || !out.Moved {
		return out, err
	}
	return out, plan.Commit(ctx)
}

// fetchNewest fetches the newest commit of each upstream that is asked for, and returns their ids. A checkout's is "".
func fetchNewest(ctx context.Context, ws workspace.Workspace, names []string) (map[records.Origin]string, error) {
	snap, err := openUnsynced(ctx, ws, "")
	if err != nil {
		return nil, err
	}
	asked, err := choose(snap.Repo(), names)
	if err != nil {
		return nil, err
	}
	newest := map[records.Origin]string{}
	for _, u := range snap.Sketch().Upstreams() {
		// The old pin is wanted for comparison. That it is gone may be the reason for the update.
		oldErr := fetchPin(ctx, u)
		switch {
		case !slices.Contains(asked, u):
			err = oldErr
		case u.Origin.Address == "":
			newest[u.Origin] = ""
		default:
			newest[u.Origin], err = Newest(ctx, u.Origin)
			err = about(u, err)
		}
		if err != nil {
			return nil, err
		}
	}
	return newest, nil
}

// choose returns the upstreams with some names, or all of them.
func choose(repo *records.Repo, names []string) ([]*records.Upstream, error) {
	if len(repo.Upstreams) == 0 {
		return nil, errors.New("there is no upstream to update; add one with adrvet init --upstream NAME=URL")
	}
	if len(names) == 0 {
		return repo.Upstreams, nil
	}
	var known []string
	for _, u := range repo.Upstreams {
		known = append(known, u.Name.Text)
	}
	var chosen []*records.Upstream
	for _, name := range names {
		u := repo.Upstream(name)
		if u == nil {
			return nil, fmt.Errorf("there is no upstream %q; %s", giturl.Mask(name), suggest.Hint(name, known))
		}
		chosen = append(chosen, u)
	}
	return chosen, nil
}

func describeMove(u *records.Upstream, commit string) string {
	name := u.Name.Text
	switch {
	case commit == "":
		return fmt.Sprintf("%s: read from %s, and has no pin", name, u.Path)
	case u.Commit == "":
		return fmt.Sprintf("%s: pinned at %.12s", name, commit)
	case isPinnedAt(u, commit):
		return fmt.Sprintf("%s: already at %.12s", name, commit)
	}
	return fmt.Sprintf("%s: moved from %.12s to %.12s", name, u.Commit, commit)
}

// isPinnedAt reports whether an upstream's pin, which may be short, is a commit.
func isPinnedAt(u *records.Upstream, commit string) bool {
	return u.Commit != "" && strings.HasPrefix(commit, u.Commit)
}

// pin writes a commit into each adr.yaml that declares an upstream.
func pin(plan *change.Plan, u *records.Upstream, commit string) error {
	if commit == "" || isPinnedAt(u, commit) {
		return nil
	}
	for _, name := range u.Declarations {
		file, err := plan.Read(name.Pos.Filename)
		if err != nil {
			return err
		}
		data, err := edit.Open(file)
		if err != nil {
			return err
		}
		made, err := data.Set(data.Root.Get("upstream").Get(name.Text), "commit", edit.Text(commit), "git")
		if err != nil {
			return err
		}
		if err := plan.Edit(file, made); err != nil {
			return err
		}
	}
	return nil
}
