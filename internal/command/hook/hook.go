// Package hook answers a coding agent's hook events, and adds the hooks to its settings.
package hook

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/review"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// Options says how to answer.
type Options struct {
	Program   string              // the name of the binary that has the rules
	Workspace workspace.Workspace // an event's own working directory takes the place of Dir
	Rules     []*analysis.Analyzer
	Base      string // the git revision to compare with; "" for the default branch
}

// A turn is the answering of one event.
type turn struct {
	Options
	event
	ctx    context.Context
	memory memory
	out    message
}

// Answer reads one event, and returns what to print, which is nil if there is nothing to say.
// It may return both an answer and the reason that some of it is missing.
func (a Agent) Answer(ctx context.Context, in io.Reader, opts Options) ([]byte, error) {
	e, err := readEvent(in)
	if err != nil {
		return nil, err
	}
	// In a linked work tree, the event's folder follows the agent, and the process's may not.
	if filepath.IsAbs(e.Dir) {
		opts.Workspace.Dir = workspace.Real(filepath.Clean(e.Dir))
	}
	e.Dir = opts.Workspace.Dir
	opts.Workspace.Unsynced = true // an agent hears of that in an answer, and would not in an error
	// A fixture or a vendored folder stands alone for a user who runs a command in it. An agent is only passing through.
	if top := tree.Nearest(e.Dir, ".git"); top != "" && top != opts.Workspace.Root() {
		opts.Workspace.Dir = top
	}
	root := opts.Workspace.Root()
	if !tree.IsRoot(root) {
		return nil, nil // a home folder, say, which would be slow to list
	}

	t := &turn{Options: opts, event: e, ctx: ctx, memory: recall(root, a.Name, e)}
	switch {
	case e.Name == sessionStart:
		err = t.start(root)
	case e.Name == a.afterTool && slices.Contains(a.reads, e.Tool):
		err = t.afterTool(false)
	case e.Name == a.afterTool && slices.Contains(a.edits, e.Tool):
		err = t.afterTool(true)
	case slices.Contains(a.stops, e.Name):
		err = t.stop(root)
	}
	if t.out.isEmpty() {
		return nil, err
	}
	return a.reply(e, t.out.String()), err
}

// open returns a repository, or nil if it has no log.
func (t *turn) open(root string) (*snapshot.Snapshot, error) {
	snap, err := t.Workspace.OpenAt(t.ctx, root, t.Base)
	if err != nil || len(snap.Repo().Logs) == 0 {
		return nil, err
	}
	return snap, nil
}

// withBase falls back on the commit at which the conversation began, where the base
// cannot be seen, as in the shallow clone of a sandbox.
func (t *turn) withBase(snap *snapshot.Snapshot) *snapshot.Snapshot {
	base := snap.BaseCommit()
	if t.Base == "" && base.Head != "" && compare.NeedBase(t.ctx, snap) != nil {
		return snap.Against(history.At(t.firstCommit(snap)))
	}
	return snap
}

func (t *turn) firstCommit(snap *snapshot.Snapshot) string {
	return t.memory.firstCommit(digest(t.Session, snap.Root), snap.BaseCommit().Head)
}

// stop tells what the branch did, if it has a new error that the conversation has not been stopped for.
func (t *turn) stop(root string) error {
	snap, err := t.open(root)
	if snap == nil {
		return err
	}
	r, err := review.Of(t.ctx, t.withBase(snap), check.Options{Rules: t.Rules})
	if err != nil {
		return err
	}
	isNews := false
	copies := map[string]int{}
	for _, f := range r.Errors() {
		fact := fmt.Sprintf("error %q %q %q", f.Path, f.Rule, f.Message)
		copies[fact]++
		fact = fmt.Sprint(fact, copies[fact])
		// An error that cannot be remembered would block every stop.
		if t.memory.learn(fact) && (!t.WasBlocked || t.memory.knows(fact)) {
			isNews = true
		}
	}
	if !isNews {
		return nil
	}
	t.out.addf("This branch has new errors against its decision records. `%s check --new` lists them.", t.Program)
	t.out.addSections(r.Changes()...)
	return nil
}
