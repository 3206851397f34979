package conform

import (
	"context"
	"encoding/xml"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The exit codes of pytest that are read here.
const (
	pytestFailed     = 1
	pytestUsageError = 4 // or a node id that it did not find
	pytestNoTests    = 5
)

var (
	errNoPytest      = testedNothing("it did not run; the test or its case may be gone, or an option may deselect it")
	errFixture       = testedNothing("it could not run, since a fixture failed")
	errPytestRefused = couldNotRun("pytest stopped before it ran a test")
	errNoReport      = couldNotRun("pytest wrote no JUnit report; it stopped early, or its junitxml plugin is off")
	errHiddenFailure = errors.New("a test failed, though pytest exited 0")
)

func pytest(dir, nodeID string) *command {
	program := pytestProgram()
	operands := []string{"--", nodeID}
	judge := func(ctx context.Context, c *command) (string, error) {
		scratch, err := os.MkdirTemp("", "adrvet-pytest-")
		if err != nil {
			return "", couldNotRun(err.Error())
		}
		defer os.RemoveAll(scratch)
		file := filepath.Join(scratch, "junit.xml")
		stdout, stderr, err := c.exec(ctx, slices.Concat(program, []string{"--junitxml=" + file}, operands)...)
		return stdout + stderr, readJUnit(file).verdict(err)
	}
	return &command{dir: dir, argv: slices.Concat(program, operands), judge: judge}
}

// pytestProgram prefers the command on the PATH, and then an installed module.
func pytestProgram() []string {
	if !onPath("pytest") && exec.Command(python(), "-I", "-c", "import pytest").Run() == nil {
		return []string{python(), "-m", "pytest"}
	}
	return []string{"pytest"}
}

// A junit is the JUnit XML report of one run.
type junit struct {
	Cases []junitCase `xml:"testsuite>testcase"`
}

type junitCase struct {
	Failure *junitEvent `xml:"failure"`
	Error   *junitEvent `xml:"error"` // outside the test's body
	Skipped *junitEvent `xml:"skipped"`
}

type junitEvent struct {
	Message string `xml:"message,attr"`
}

// readJUnit returns nil if there is no whole report.
func readJUnit(file string) *junit {
	var report junit
	data, err := os.ReadFile(file)
	if err != nil || xml.Unmarshal(data, &report) != nil {
		return nil
	}
	return &report
}

func (c junitCase) passed() bool { return c.Failure == nil && c.Error == nil && c.Skipped == nil }

func (c junitCase) failed() bool {
	inTeardown := c.Error != nil && strings.HasPrefix(c.Error.Message, "failed on teardown")
	return c.Failure != nil || inTeardown
}

func (c junitCase) errored() bool { return c.Error != nil }

// verdict returns nil if pytest succeeded and a test passed.
func (j *junit) verdict(exit error) error {
	code := exitCode(exit)
	if code < 0 {
		return exit
	}
	if j == nil {
		return errNoReport
	}
	failed := slices.ContainsFunc(j.Cases, junitCase.failed)
	errored := slices.ContainsFunc(j.Cases, junitCase.errored)
	foundNothing := slices.Contains([]int{0, pytestUsageError, pytestNoTests}, code)
	switch {
	case failed && code == 0:
		return errHiddenFailure
	case failed:
		return exit
	case errored && code <= pytestFailed:
		return errFixture
	case errored:
		return errPytestRefused // it could not import a file
	case slices.ContainsFunc(j.Cases, junitCase.passed):
		return exit // a plugin, such as one for coverage, may still fail the run
	case len(j.Cases) > 0:
		return errSkipped
	case foundNothing:
		return errNoPytest
	}
	return errPytestRefused
}
