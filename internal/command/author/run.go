package author

import (
	"context"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/rule/finding"
)

// Options says how a change is made.
type Options struct {
	Rules  []*analysis.Analyzer // that judge it
	DryRun bool                 // write nothing
}

// An Outcome is what a change did, or would do.
type Outcome struct {
	Root     string            // of the repository
	Messages []string          // what the change does
	Notes    []string          // what it could not look at
	Findings []finding.Finding // what it leaves to deal with
	Created  string            // the path of a new record, from the working directory
	Diff     string            // of a dry run
}

// Run makes one change to the repository that holds the working directory. It
// locks the repository, calls plan, has the rules judge the result, and commits.
// With an error, which may be a [Refusal], the outcome has only its Root and Notes.
func Run(ctx context.Context, ws workspace.Workspace, opts Options, plan func(*Writer) error) (Outcome, error) {
	root := ws.Root()
	unlock, err := change.Lock(ctx, root, ws.Note)
	if err != nil {
		return Outcome{Root: root}, err
	}
	defer unlock()

	snap, err := ws.OpenAt(ctx, root, "")
	if err != nil {
		return Outcome{Root: root}, err
	}
	w := New(ctx, ws, snap, opts.Rules)
	var outcome Outcome
	err = plan(w)
	if err == nil {
		outcome, err = w.finish(opts.DryRun)
	}
	outcome.Root = root
	outcome.Notes = w.Notes
	return outcome, err
}

// finish keeps the indexes true, judges the plan, and commits it unless this is a dry run.
func (w *Writer) finish(dryRun bool) (Outcome, error) {
	w.keepIndexes()
	if err := w.needVisible(); err != nil {
		return Outcome{}, err
	}
	if err := w.needAgreement(); err != nil {
		return Outcome{}, err
	}
	findings, err := w.Judge()
	if err != nil {
		return Outcome{}, err
	}
	w.announceViolations(findings)
	if dryRun {
		return Outcome{Messages: w.Messages, Findings: findings, Diff: w.plan.Diff()}, nil
	}
	if err := w.plan.Commit(w.ctx); err != nil {
		return Outcome{}, err
	}
	return Outcome{Messages: w.Messages, Findings: findings, Created: w.Created}, nil
}
