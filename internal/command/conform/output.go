package conform

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// Each tool exits 0 when it tested nothing. These functions tell that from a pass.

var (
	errSkipped = errors.New("it was skipped, so it shows nothing")
	errNotRun  = errors.New("it did not run; a build tag may exclude it, or the subtest may be gone")
	errIdle    = errors.New("make ran nothing; give the target a recipe, and list it under .PHONY")
)

// A testEvent is one line of "go test -json".
type testEvent struct {
	testID
	Action, Output string
}

type testID struct{ Package, Test string }

// readGoTest requires that the named test ran, or any test if the name is "".
// It leaves the tests that passed out of the output.
func readGoTest(stdout, name string) (string, error) {
	var events []testEvent
	lastAction := map[testID]string{}
	for line := range strings.Lines(stdout) {
		var e testEvent
		if json.Unmarshal([]byte(line), &e) != nil {
			e.Output = line
		}
		events = append(events, e)
		if e.Test != "" && slices.Contains([]string{"run", "pass", "fail", "skip"}, e.Action) {
			lastAction[e.testID] = e.Action
		}
	}
	var output strings.Builder
	for _, e := range events {
		isProgress := strings.HasPrefix(e.Output, "=== ") // "=== RUN TestA"
		if lastAction[e.testID] != "pass" && !isProgress {
			output.WriteString(e.Output)
		}
	}
	err := errNotRun
	for id, action := range lastAction {
		if name != "" && id.Test != name {
			continue
		}
		if action != "skip" {
			return output.String(), nil
		}
		err = errSkipped
	}
	return output.String(), err
}

// readPytest refuses a last line such as "2 skipped in 0.01s".
func readPytest(stdout string) (string, error) {
	text := strings.TrimSpace(stdout)
	totals := text[strings.LastIndexByte(text, '\n')+1:]
	skipped := strings.Contains(totals, "skipped") || strings.Contains(totals, "xfailed")
	if skipped && !strings.Contains(totals, "passed") {
		return stdout, errSkipped
	}
	return stdout, nil
}

// makeIdle matches output that is only "make: 'lint' is up to date."
var makeIdle = lazy.Regexp(`\A(?:.*Entering directory.*\n)?` +
	`g?make\S*: (?:.* is up to date|Nothing to be done for .*)\.\n` +
	`(?:.*Leaving directory.*\n)?\z`)

// readMake refuses a target that ran nothing, as when a folder has its name.
func readMake(stdout string) (string, error) {
	if makeIdle().MatchString(stdout) {
		return stdout, errIdle
	}
	return stdout, nil
}
