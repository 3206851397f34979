package conform

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	errNoGoTest   = testedNothing("it did not run; a build tag may exclude it, or the subtest may be gone")
	errNotBuilt   = testedNothing("it could not run, since the code does not build")
	errEarlyExit  = testedNothing("it could not run, since its package failed before any test")
	errGoRefused  = couldNotRun("go refused to start it")
	errNotLoaded  = couldNotRun("go could not load its packages")
	testLifecycle = []string{"run", "pass", "fail", "skip"}
)

// goTest runs in the package's own folder, so that it is in the right module.
func goTest(dir, pkg, name string) *command {
	argv := []string{"go", "test", "-json", "-count=1", "-timeout=0"}
	if name != "" {
		// Each level of a subtest has its own pattern: ^TestA$/^b$.
		levels := strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^")
		argv = append(argv, "-run=^"+levels+"$")
	}
	pattern := "."
	if parent, recursive := strings.CutSuffix(pkg, "..."); recursive {
		pkg = parent
		pattern = "./..."
	}
	judge := func(ctx context.Context, c *command) (string, error) {
		stdout, stderr, err := c.exec(ctx, c.argv...)
		events := readGoTest(stdout)
		err = events.verdict(name, err)
		if events.buildFailed && !events.testFailed() {
			// A missing module is a failed build too. Only go list tells it from a mistake in the code.
			if _, _, err := c.exec(ctx, "go", "list", "-deps", "-test", pattern); err != nil {
				return events.output + stderr, errNotLoaded
			}
		}
		return events.output + stderr, err
	}
	return &command{dir: filepath.Join(dir, pkg), argv: append(argv, pattern), judge: judge}
}

// A testEvent is one line of "go test -json".
type testEvent struct {
	testID
	Action, Output, FailedBuild string
}

type testID struct{ Package, Test string }

// goEvents is what one "go test -json" reported.
type goEvents struct {
	lastAction  map[testID]string
	sawPackage  bool
	buildFailed bool
	output      string // for a person, without the tests that passed
}

func readGoTest(stdout string) goEvents {
	read := goEvents{lastAction: map[testID]string{}}
	var events []testEvent
	for line := range strings.Lines(stdout) {
		var e testEvent
		if json.Unmarshal([]byte(line), &e) != nil {
			e.Output = line
		}
		events = append(events, e)
		read.sawPackage = read.sawPackage || e.Package != ""
		read.buildFailed = read.buildFailed || e.FailedBuild != ""
		if e.Test != "" && slices.Contains(testLifecycle, e.Action) {
			read.lastAction[e.testID] = e.Action
		}
	}
	var output strings.Builder
	for _, e := range events {
		isProgress := strings.HasPrefix(e.Output, "=== ") // "=== RUN TestA"
		if read.lastAction[e.testID] != "pass" && !isProgress {
			output.WriteString(e.Output)
		}
	}
	read.output = output.String()
	return read
}

// testFailed reports whether a test started, and then failed or never ended.
func (g goEvents) testFailed() bool {
	for _, action := range g.lastAction {
		if action == "fail" || action == "run" {
			return true
		}
	}
	return false
}

// verdict returns nil if go succeeded and the named test ran, or any test if the name is "".
func (g goEvents) verdict(name string, exit error) error {
	switch code := exitCode(exit); {
	case code == 0:
		return g.ran(name)
	case code < 0, g.testFailed():
		return exit
	case g.buildFailed:
		return errNotBuilt
	case !g.sawPackage:
		return errGoRefused
	case len(g.lastAction) == 0:
		return errEarlyExit
	}
	return exit
}

func (g goEvents) ran(name string) error {
	err := errNoGoTest
	for id, action := range g.lastAction {
		if name != "" && id.Test != name {
			continue
		}
		if action != "skip" {
			return nil
		}
		err = errSkipped
	}
	return err
}
