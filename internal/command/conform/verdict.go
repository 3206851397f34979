package conform

import (
	"errors"
	"os/exec"
)

// An unstarted is the error of a check that never got as far as testing
// anything. It says nothing of the decision, so it is no failed attempt.
type unstarted struct {
	outcome Outcome // Fail if the repository is at fault, and NotRun if the machine may be
	why     string
}

func (u *unstarted) Error() string { return u.why }

func couldNotRun(why string) error { return &unstarted{outcome: NotRun, why: "could not run: " + why} }

func testedNothing(why string) error { return &unstarted{outcome: Fail, why: why} }

var errSkipped = testedNothing("it was skipped, so it shows nothing")

// exitCode returns 0 for no error, and -1 for a command that did not exit by itself.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}
