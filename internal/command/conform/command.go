package conform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/proc"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
)

// A command is how a check is run. No shell is involved.
type command struct {
	dir  string
	argv []string
	// read returns the output for a person, and an error if it shows that nothing was tested.
	read func(stdout string) (string, error)
}

// Make would take a name with "=" for a variable, and a pattern rule could hand any other to its shell.
var plainTarget = lazy.Regexp(`^[\pL\d_./:+,%-]+$`)

func commandFor(dir string, c enforcedby.Check) (*command, error) {
	file, name := c.Split()
	switch c.Kind {
	case enforcedby.GoTest:
		return goTest(dir, file, name), nil
	case enforcedby.Pytest:
		return &command{dir, append(pytest(), "-p", "no:cacheprovider", "--", strings.TrimSuffix(file+"::"+name, "::")), readPytest}, nil
	case enforcedby.Make:
		if !plainTarget().MatchString(c.Target) {
			return nil, errors.New("make would not read it as a plain target")
		}
		return &command{dir, []string{"make", c.Target}, readMake}, nil
	}
	argv, err := script(dir, file)
	if err != nil {
		return nil, err
	}
	return &command{dir: dir, argv: append(argv, c.Args...)}, nil
}

func (c *command) available() error {
	if _, err := exec.LookPath(c.argv[0]); err != nil && !filepath.IsAbs(c.argv[0]) {
		return fmt.Errorf("%s is not on the PATH", c.argv[0])
	}
	return nil
}

func (c *command) run(ctx context.Context, limit time.Duration) (output string, err error) {
	// Python's cache would change the work tree, and could hide a quick edit from the next run.
	stdout, stderr, err := proc.RunEnv(ctx, c.dir, limit, []string{"PYTHONDONTWRITEBYTECODE=1"}, c.argv...)
	if c.read != nil {
		var untested error
		if stdout, untested = c.read(stdout); err == nil {
			err = untested
		}
	}
	return stdout + stderr, disk.Cause(err)
}

// goTest runs in the package's own folder, so that it is in the right module.
func goTest(dir, pkg, name string) *command {
	argv := []string{"go", "test", "-json", "-count=1", "-timeout=0"}
	if name != "" {
		argv = append(argv, "-run=^"+strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^")+"$")
	}
	pattern := "."
	if parent, recursive := strings.CutSuffix(pkg, "..."); recursive {
		pkg, pattern = parent, "./..."
	}
	return &command{filepath.Join(dir, pkg), append(argv, pattern), func(stdout string) (string, error) { return readGoTest(stdout, name) }}
}

// readGoTest looks for a test that ran, since go test also exits 0 when none did.
func readGoTest(stdout, name string) (string, error) {
	type event struct{ Action, Package, Test, Output string }
	var events []event
	last := map[[2]string]string{}
	for line := range strings.Lines(stdout) {
		var e event
		if json.Unmarshal([]byte(line), &e) != nil {
			e.Output = line
		}
		if events = append(events, e); slices.Contains([]string{"run", "pass", "fail", "skip"}, e.Action) && e.Test != "" {
			last[[2]string{e.Package, e.Test}] = e.Action
		}
	}
	var output strings.Builder
	for _, e := range events {
		if last[[2]string{e.Package, e.Test}] != "pass" && !strings.HasPrefix(e.Output, "=== ") {
			output.WriteString(e.Output)
		}
	}
	err := errors.New("it did not run; a build tag may exclude it, or the subtest may be gone")
	for test, action := range last {
		if name != "" && test[1] != name {
			continue
		} else if action != "skip" {
			return output.String(), nil
		}
		err = errSkipped
	}
	return output.String(), err
}

var errSkipped = errors.New("it was skipped, so it shows nothing")

// pytest prefers the command on the PATH, and then an installed module.
func pytest() []string {
	if _, err := exec.LookPath("pytest"); err != nil && exec.Command(python(), "-I", "-c", "import pytest").Run() == nil {
		return []string{python(), "-m", "pytest"}
	}
	return []string{"pytest"}
}

func python() string {
	if _, err := exec.LookPath("python3"); err != nil {
		return "python"
	}
	return "python3"
}

func readPytest(stdout string) (string, error) {
	text := strings.TrimSpace(stdout)
	if totals := text[strings.LastIndexByte(text, '\n')+1:]; !strings.Contains(totals, "passed") && (strings.Contains(totals, "skipped") || strings.Contains(totals, "xfailed")) {
		return stdout, errSkipped
	}
	return stdout, nil
}

var makeIdle = lazy.Regexp(`\A(?:.*Entering directory.*\n)?g?make\S*: (?:.* is up to date|Nothing to be done for .*)\.\n(?:.*Leaving directory.*\n)?\z`)

// readMake refuses a target that ran nothing, as when a folder has its name.
func readMake(stdout string) (string, error) {
	if makeIdle().MatchString(stdout) {
		return stdout, errors.New("make ran nothing; give the target a recipe, and list it under .PHONY")
	}
	return stdout, nil
}

// script runs a file itself if it can be, and otherwise by what its name says.
func script(dir, file string) ([]string, error) {
	name := filepath.Join(dir, file)
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	executable := info.Mode()&0o111 != 0
	if executable && hasShebang(name) {
		return []string{name}, nil
	}
	switch ext := strings.ToLower(path.Ext(file)); {
	case ext == ".sh", ext == ".bash":
		return []string{"bash", "./" + file}, nil
	case ext == ".py":
		return []string{python(), "./" + file}, nil
	case ext == ".js", ext == ".mjs":
		return []string{"node", "./" + file}, nil
	case executable, ext == ".exe":
		return []string{name}, nil
	}
	return nil, errors.New("it is not executable")
}

func hasShebang(name string) bool {
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, 2)) // what cannot be read is no shebang
	return string(head) == "#!"
}
