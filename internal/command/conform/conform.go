// Package conform runs the checks that records are "Enforced by", and proposes
// what to do about those that fail. It never edits a record or a check.
package conform

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/records"
)

// An Outcome is how a check, or a record, came out.
type Outcome string

// The outcomes. A record has the worst of its checks'.
const (
	Pass       Outcome = "PASS"
	Unresolved Outcome = "UNRESOLVED" // the check has moved, and it is certain where
	Fail       Outcome = "FAIL"
)

// An Action is what to do about a record that did not pass.
type Action string

// The actions.
const (
	Repoint   Action = "re-point"
	FixCode   Action = "fix-code"
	Supersede Action = "supersede"
)

// A Result is how one record came out.
type Result struct {
	ID       string   `json:"id"`
	Path     string   `json:"path"`
	Title    string   `json:"title"`
	Outcome  Outcome  `json:"outcome"`
	Attempts int      `json:"attempts"` // failed runs since it last passed
	Action   Action   `json:"action,omitempty"`
	Issue    int      `json:"issue,omitempty"`
	Checks   []*Check `json:"checks"`

	key string // the same from run to run
}

// A Check is how one check came out. Records that name the same one share it.
type Check struct {
	Name    string  `json:"check"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	MovedTo string  `json:"moved_to,omitempty"`
	Seconds float64 `json:"seconds"`
	Output  string  `json:"output,omitempty"` // the end of what it printed, if it failed

	command *command // nil if it cannot be run
}

// Unchecked says why a record's checks are not run, or returns "".
func Unchecked(r *records.Record) string {
	switch mode := enforcedby.Mode(r); {
	case r.Standing() != records.Accepted:
		return "it is not accepted and in force"
	case mode == enforcedby.Manual, mode == enforcedby.DecisionOfRecord:
		return "its Enforcement is " + mode
	case mode != enforcedby.Enforced && len(runnable(r)) == 0:
		return "it is not enforced by a check"
	}
	return ""
}

func runnable(r *records.Record) []enforcedby.Check {
	return slices.DeleteFunc(enforcedby.Checks(r), func(c enforcedby.Check) bool { return c.Kind == enforcedby.Prose })
}

// A Run is one run of the checks of some records.
type Run struct {
	Results []*Result `json:"records"`
	Summary Summary   `json:"summary"`
	Notes   []string  `json:"notes"`

	root    string
	pending []*Check
}

// A Summary counts records.
type Summary struct {
	Pass       int `json:"pass"`
	Fail       int `json:"fail"`
	Unresolved int `json:"unresolved"`
	Unchecked  int `json:"unchecked"` // accepted, with no check to run
}

// Plan resolves the records' checks, and runs nothing.
func Plan(repo *records.Repo, list []*records.Record) *Run {
	run := &Run{Results: []*Result{}, Notes: []string{}, root: repo.Root}
	ids, planners := map[string]int{}, map[*records.Log]*planner{}
	for r := range repo.Records() {
		if planners[r.Log] == nil {
			planners[r.Log] = &planner{run, enforcedby.New(repo.Source, r.Log), filepath.Join(repo.Root, r.Log.Root), map[string]*Check{}}
		}
		if !r.Archived {
			ids[r.ID]++
		}
	}
	for _, r := range list {
		switch {
		case Unchecked(r) == "":
			res := &Result{ID: r.ID, Path: r.Path, Title: r.Title, Checks: planners[r.Log].checks(r), key: r.ID}
			if ids[r.ID] > 1 {
				res.key += " " + r.Path
			}
			run.Results = append(run.Results, res)
		case r.Standing() == records.Accepted:
			run.Summary.Unchecked++
		case r.Standing() == "" && len(runnable(r)) > 0:
			run.Notes = append(run.Notes, r.ID+" has checks but no readable status, so they are not run")
		}
	}
	return run
}

// A planner adds the checks of one log to a run, each once.
type planner struct {
	run      *Run
	resolver *enforcedby.Resolver
	dir      string
	known    map[string]*Check
}

func (p *planner) checks(r *records.Record) (checks []*Check) {
	for _, c := range enforcedby.Checks(r) {
		if c.Kind == enforcedby.Prose {
			p.run.Notes = append(p.run.Notes, fmt.Sprintf("%s is enforced by %.60q, which is not a check and is not run", r, c))
			continue
		}
		key := fmt.Sprintf("%s %q", c, c.Args)
		if p.known[key] == nil {
			p.known[key] = p.plan(c)
		}
		checks = append(checks, p.known[key])
	}
	if checks == nil {
		return []*Check{{Name: "Enforced by", Outcome: Fail, Reason: "the record is enforced, but names no check to run"}}
	}
	return checks
}

func (p *planner) plan(c enforcedby.Check) *Check {
	check := &Check{Name: c.String(), Outcome: Fail}
	var err error
	if fault := p.resolver.Resolve(c); fault != nil && fault.Moved != nil {
		check.Outcome, check.Reason, check.MovedTo = Unresolved, fault.Reason, fault.Moved.String()
	} else if fault != nil {
		check.Reason = fault.Reason
	} else if check.command, err = commandFor(p.dir, c); err != nil {
		check.Reason = err.Error()
	} else {
		p.run.pending = append(p.run.pending, check)
	}
	return check
}

// Execute runs each check once, in turn, so that a change to the work tree has
// one suspect. It fails if a tool is missing, which says nothing of the code.
func (run *Run) Execute(ctx context.Context, limit time.Duration, progress func(line string)) error {
	for _, c := range run.pending {
		if err := c.command.available(); err != nil {
			return fmt.Errorf("cannot run %s: %w", c.Name, err)
		}
	}
	tree := &workTree{root: run.root}
	for i, c := range run.pending {
		progress(fmt.Sprintf("[%d/%d] %s", i+1, len(run.pending), c.Name))
		tree.changes() // such as that line, if it went to a file here
		start := time.Now()
		output, err := c.command.run(ctx, limit)
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted during %s; nothing was recorded", c.Name)
		}
		c.Seconds = time.Since(start).Round(10 * time.Millisecond).Seconds()
		var reasons []string
		if err != nil {
			reasons, c.Output = append(reasons, err.Error()), tail(output)
		}
		if changed := tree.changes(); len(changed) > 0 {
			reasons = append(reasons, "it changed the work tree: "+some(changed))
		}
		if c.Reason = strings.Join(reasons, "; "); c.Reason == "" {
			c.Outcome = Pass
		}
	}
	return nil
}

// Judge gives each record its outcome and action. A failure cannot tell code
// that drifted from a decision that was left behind, so it blames the code
// until that has failed a number of times.
func (run *Run) Judge(h *History, attempts int) {
	for _, res := range run.Results {
		last := h.last[res.key]
		has := func(o Outcome) bool {
			return slices.ContainsFunc(res.Checks, func(c *Check) bool { return c.Outcome == o })
		}
		switch res.Issue = last.Issue; {
		case has(Fail):
			res.Outcome, res.Action, res.Attempts = Fail, FixCode, last.Attempts+1
			if run.Summary.Fail++; res.Attempts >= attempts {
				res.Action = Supersede
			}
		case has(Unresolved):
			res.Outcome, res.Action, res.Attempts = Unresolved, Repoint, last.Attempts
			run.Summary.Unresolved++
		default:
			res.Outcome = Pass
			run.Summary.Pass++
		}
	}
}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(names[:most:most], suggest.Count(len(names)-most, "other"))
	}
	return suggest.Join(names, "and")
}

// tail returns the end of a command's output, where the failure usually is.
func tail(output string) string {
	const mostBytes, mostLines = 4000, 30
	output = strings.TrimRight(output, " \r\n")
	lines := strings.Split(strings.ToValidUTF8(output[max(0, len(output)-mostBytes):], ""), "\n")
	return strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
}
