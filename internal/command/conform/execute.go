package conform

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// An Observer hears of a run while it goes on.
type Observer interface {
	Note(text string)     // a caveat about the results
	Progress(line string) // a check is about to start
}

// Execute runs the planned checks, gives each record its outcome, and saves the
// outcomes. After an error, [Run.Finished] says whether there are any to show.
func (run *Run) Execute(ctx context.Context, opts Options, observer Observer) error {
	past, err := openHistory(ctx, run.root)
	if err != nil {
		return err
	}
	defer past.close()
	if past.damage != "" {
		observer.Note(past.damage)
	}
	if err := run.runChecks(ctx, opts.Timeout, observer); err != nil {
		return err
	}
	run.judge(past, opts.Attempts)
	return run.save(ctx, opts, past)
}

// runChecks runs each check once, in turn, so that a change to the work tree has
// one suspect. It fails if a tool is missing, which says nothing of the code.
func (run *Run) runChecks(ctx context.Context, limit time.Duration, observer Observer) error {
	for _, c := range run.pending {
		if err := c.command.available(); err != nil {
			return fmt.Errorf("cannot run %s: %w", c.Name, err)
		}
	}
	files := &workTree{root: run.root}
	for i, c := range run.pending {
		observer.Progress(fmt.Sprintf("[%d/%d] %s", i+1, len(run.pending), c.Name))
		c.run(ctx, limit, files)
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted during %s; nothing was recorded", c.Name)
		}
	}
	return nil
}

// run passes the check if its command succeeds and changes no file.
func (c *Check) run(ctx context.Context, limit time.Duration, files *workTree) {
	files.changes(ctx) // what changed before, such as a log of our progress, is not the check's doing
	start := time.Now()
	output, err := c.command.run(ctx, limit)
	c.Seconds = time.Since(start).Round(10 * time.Millisecond).Seconds()

	var reasons []string
	if err != nil {
		reasons = append(reasons, err.Error())
		c.Output = tail(output)
	}
	if u, ok := errors.AsType[*unstarted](err); ok {
		c.Outcome = u.outcome
		c.unstarted = true
		if c.missing != nil && c.missing.Moved != nil {
			c.settle(c.missing)
			return
		}
	}
	if changed := files.changes(ctx); len(changed) > 0 {
		c.Outcome = Fail
		reasons = append(reasons, "it changed the work tree: "+firstFew(changed))
	}
	c.Reason = strings.Join(reasons, "; ")
	if c.Reason == "" {
		c.Outcome = Pass
	}
}

// judge gives each record its outcome and action. A failure cannot tell code
// that drifted from a decision that was left behind, so it blames the code
// until that has failed a number of times.
func (run *Run) judge(past *history, maxAttempts int) {
	for _, res := range run.Results {
		last := past.last[res.key]
		res.Issue = last.Issue
		res.Attempts = last.Attempts
		switch {
		case res.has(Fail):
			run.Summary.Fail++
			res.Outcome = Fail
			res.Action = FixCode
			if res.attempted() {
				res.Attempts++
				if res.Attempts >= maxAttempts {
					res.Action = Supersede
				}
			}
		case res.has(NotRun):
			run.Summary.NotRun++
			res.Outcome = NotRun
		case res.has(Unresolved):
			run.Summary.Unresolved++
			res.Outcome = Unresolved
			res.Action = Repoint
		default:
			run.Summary.Pass++
			res.Outcome = Pass
			res.Attempts = 0
		}
	}
	for _, res := range run.ended {
		res.Issue = past.last[res.key].Issue
	}
	run.finished = true
}

// save sends the outcomes to each place that keeps them. They took a while to
// get, so neither an interrupt nor a place that refuses them stops the others.
func (run *Run) save(ctx context.Context, opts Options, past *history) error {
	var errs []error
	if opts.GitHub {
		// First, so that the history has the numbers of new issues.
		issues := tracker{dir: run.root, labels: opts.Labels}
		errs = append(errs, issues.sync(ctx, run))
	}
	if opts.Report != "" {
		errs = append(errs, run.saveReport(context.WithoutCancel(ctx), opts))
	}
	errs = append(errs, past.append(context.WithoutCancel(ctx), run))
	return errors.Join(errs...)
}
