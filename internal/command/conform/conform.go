// Package conform runs the checks that records are "Enforced by", and proposes
// what to do about those that fail. It never edits a record or a check.
package conform

import (
	"fmt"
	"slices"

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
	NotRun     Outcome = "NOT-RUN"    // the check never started, and the machine may be at fault
	Fail       Outcome = "FAIL"

	// ended is only in the history, for a record whose issue was closed because it is no longer in force.
	ended Outcome = "ENDED"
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

	key string // names the record in the history and on GitHub
}

// A Check is how one check came out. Records that name the same one share it.
type Check struct {
	Name    string  `json:"check"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	MovedTo string  `json:"moved_to,omitempty"`
	Seconds float64 `json:"seconds"`
	Output  string  `json:"output,omitempty"` // the end of what it printed, if it failed

	command   *command          // nil if it cannot be run
	unstarted bool              // it tested nothing, so its failure is no failed attempt
	missing   *enforcedby.Fault // why it seemed not to exist, if it is run to find out
}

// A Run is one run of the checks of some records.
type Run struct {
	Results []*Result `json:"records"`
	Summary Summary   `json:"summary"`
	Notes   []string  `json:"notes"`

	root       string
	pending    []*Check        // the checks that can be run, each once
	ended      []*Result       // the records that are no longer in force
	unreadable *records.Record // the first whose checks are unknown, or nil
	finished   bool
}

// A Summary counts records.
type Summary struct {
	Pass       int `json:"pass"`
	Fail       int `json:"fail"`
	Unresolved int `json:"unresolved"`
	NotRun     int `json:"not_run"`
	Unchecked  int `json:"unchecked"` // accepted, with no check to run
}

// Finished reports whether every record has its outcome, even if the outcomes could not be saved.
func (run *Run) Finished() bool { return run.finished }

// Passed reports whether every record passed. It fails
// if one could not be read or run, since that is no pass.
func (run *Run) Passed() (bool, error) {
	if r := run.unreadable; r != nil {
		return false, fmt.Errorf("cannot read %s, so its checks were not run; adrvet check says why", r.Path)
	}
	if n := run.Summary.NotRun; n > 0 {
		return false, fmt.Errorf("could not run the checks of %s", suggest.Count(n, "record"))
	}
	return run.Summary.Fail == 0 && run.Summary.Unresolved == 0, nil
}

func (res *Result) has(outcome Outcome) bool {
	return slices.ContainsFunc(res.Checks, func(c *Check) bool { return c.Outcome == outcome })
}

// attempted reports whether the record has a failure that counts towards superseding it.
func (res *Result) attempted() bool {
	return slices.ContainsFunc(res.Checks, func(c *Check) bool { return c.Outcome == Fail && !c.unstarted })
}

// recorded returns what the history keeps of a run.
func (run *Run) recorded() []*Result {
	all := slices.Clone(run.Results)
	for _, res := range run.ended {
		if res.Outcome == ended {
			all = append(all, res)
		}
	}
	return all
}
