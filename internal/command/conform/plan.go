package conform

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/records"
)

// Select returns the records that find gives for the names, or all of them if there are no names.
func Select(
	repo *records.Repo, names []string, find func(name string) (*records.Record, error),
) ([]*records.Record, error) {
	if err := configError(repo); err != nil {
		return nil, err
	}
	var list []*records.Record
	if len(names) == 0 {
		for _, log := range repo.Logs {
			list = append(list, log.Records...)
		}
		return list, nil
	}
	for _, name := range names {
		r, err := find(name)
		if err != nil {
			return nil, err
		}
		if why := whyUnchecked(r); why != "" && !r.Unreadable {
			return nil, fmt.Errorf("there is nothing to run for %s: %s", r, why)
		}
		if !slices.Contains(list, r) {
			list = append(list, r)
		}
	}
	return list, nil
}

// configError returns the first error in an adr.yaml. Nothing may run after
// one, since the deny list may be what was lost.
func configError(repo *records.Repo) error {
	for _, log := range repo.Logs {
		for _, problem := range log.Config.Problems {
			if !problem.Warning {
				return fmt.Errorf("%s: %s", problem.Pos, problem.Message)
			}
		}
	}
	return nil
}

// whyUnchecked says why a record's checks are not run, or returns "".
func whyUnchecked(r *records.Record) string {
	switch mode := enforcedby.Mode(r); {
	case r.Standing() != records.Accepted:
		return "it is not accepted and in force"
	case mode == enforcedby.Manual, mode == enforcedby.DecisionOfRecord:
		return "its Enforcement is " + mode
	case len(runnable(r)) == 0 && enforcedby.HasConstraint(r):
		return "its constraints are checked by adrvet check"
	case mode != enforcedby.Enforced && len(runnable(r)) == 0:
		return "it is not enforced by a check"
	}
	return ""
}

func runnable(r *records.Record) []enforcedby.Check {
	return slices.DeleteFunc(enforcedby.Checks(r), func(c enforcedby.Check) bool { return c.Kind == enforcedby.Prose })
}

// Plan resolves the records' checks, and runs nothing.
func Plan(ctx context.Context, repo *records.Repo, list []*records.Record) *Run {
	run := &Run{Results: []*Result{}, Notes: []string{}, root: repo.Root}
	planners := map[*records.Log]*planner{}
	sharing := countIDs(repo)
	for _, r := range list {
		if r.Unreadable && run.unreadable == nil {
			run.unreadable = r
		}
		res := &Result{ID: r.ID, Path: r.Path, Title: r.Title, key: historyKey(r, sharing[r.ID])}
		if whyUnchecked(r) != "" {
			run.skip(r, res)
			continue
		}
		if planners[r.Log] == nil {
			planners[r.Log] = &planner{
				run:      run,
				resolver: enforcedby.New(repo.Source, r.Log),
				dir:      filepath.Join(repo.Root, r.Log.Root),
				planned:  map[string]*Check{},
			}
		}
		res.Checks = planners[r.Log].checks(ctx, r)
		run.Results = append(run.Results, res)
	}
	return run
}

// historyKey names a record, given how many outside the archives have its id.
func historyKey(r *records.Record, sharing int) string {
	if r.Archived {
		sharing++
	}
	if sharing > 1 {
		return r.ID + " " + r.Path
	}
	return r.ID
}

// countIDs returns how many records outside the archives have each id.
func countIDs(repo *records.Repo) map[string]int {
	count := map[string]int{}
	for r := range repo.Records() {
		if !r.Archived {
			count[r.ID]++
		}
	}
	return count
}

// skip accounts for a record whose checks are not run.
func (run *Run) skip(r *records.Record, res *Result) {
	switch {
	case r.Standing() == records.Accepted:
		run.Summary.Unchecked++
	case r.Standing() == "" && len(runnable(r)) > 0:
		run.notef("%s has checks but no readable status, so they are not run", r.ID)
	case r.Standing() != "" && !r.Unreadable:
		run.ended = append(run.ended, res)
	}
}

func (run *Run) notef(format string, args ...any) {
	run.Notes = append(run.Notes, fmt.Sprintf(format, args...))
}

// A planner adds the checks of one log to a run, each once.
type planner struct {
	run      *Run
	resolver *enforcedby.Resolver
	dir      string // where the checks' paths start
	planned  map[string]*Check
}

func (p *planner) checks(ctx context.Context, r *records.Record) []*Check {
	var checks []*Check
	for _, c := range enforcedby.Checks(r) {
		if c.Kind == enforcedby.Prose {
			p.run.notef("%s is enforced by %.60q, which is not a check and is not run", r, c)
			continue
		}
		key := fmt.Sprintf("%s %q", c, c.Args) // one argument with a space is not two arguments
		if p.planned[key] == nil {
			p.planned[key] = p.plan(ctx, c)
		}
		checks = append(checks, p.planned[key])
	}
	if checks == nil {
		return []*Check{{Name: "Enforced by", Outcome: Fail, Reason: "the record is enforced, but names no check to run"}}
	}
	return checks
}

// plan queues a check, or says why it cannot be run.
func (p *planner) plan(ctx context.Context, c enforcedby.Check) *Check {
	check := &Check{Name: c.String(), Outcome: Fail} // until it has run and passed
	if fault := p.resolver.Resolve(c); fault != nil {
		if c.Kind == enforcedby.Make && !fault.Refused {
			if renamed := p.renamedTarget(ctx, c); renamed != nil {
				fault.Moved = renamed
				fault.Reason = fmt.Sprintf("it was renamed to %s", renamed)
			}
		}
		if fault.Doubt == "" || fault.Refused {
			check.settle(fault)
			return check
		}
		check.missing = fault // only the tool itself can say
	}
	cmd, err := commandFor(p.dir, c)
	if err != nil {
		check.Reason = err.Error()
		check.unstarted = true
		return check
	}
	check.command = cmd
	p.run.pending = append(p.run.pending, check)
	return check
}

// settle gives the outcome to a check that is missing or refused.
func (c *Check) settle(fault *enforcedby.Fault) {
	c.Outcome = Fail
	c.Reason = fault.Reason
	c.unstarted = fault.Refused
	if fault.Moved != nil {
		c.Outcome = Unresolved
		c.MovedTo = fault.Moved.String()
	}
}
