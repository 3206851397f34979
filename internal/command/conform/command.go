package conform

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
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
		nodeID := strings.TrimSuffix(file+"::"+name, "::")
		argv := append(pytest(), "-p", "no:cacheprovider", "--", nodeID)
		return &command{dir: dir, argv: argv, read: readPytest}, nil
	case enforcedby.Make:
		if !plainTarget().MatchString(c.Target) {
			return nil, errors.New("make would not read it as a plain target")
		}
		return &command{dir: dir, argv: []string{"make", c.Target}, read: readMake}, nil
	}
	argv, err := script(dir, file)
	if err != nil {
		return nil, err
	}
	return &command{dir: dir, argv: append(argv, c.Args...)}, nil
}

func (c *command) available() error {
	if !filepath.IsAbs(c.argv[0]) && !onPath(c.argv[0]) {
		return fmt.Errorf("%s is not on the PATH", c.argv[0])
	}
	return nil
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func (c *command) run(ctx context.Context, limit time.Duration) (output string, err error) {
	// Python's cache would change the work tree, and could hide a quick edit from the next run.
	stdout, stderr, err := proc.RunEnv(ctx, c.dir, limit, []string{"PYTHONDONTWRITEBYTECODE=1"}, c.argv...)
	if c.read != nil {
		var untested error
		stdout, untested = c.read(stdout)
		if err == nil {
			err = untested
		}
	}
	return stdout + stderr, disk.Cause(err)
}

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
	return &command{
		dir:  filepath.Join(dir, pkg),
		argv: append(argv, pattern),
		read: func(stdout string) (string, error) { return readGoTest(stdout, name) },
	}
}

// pytest prefers the command on the PATH, and then an installed module.
func pytest() []string {
	if !onPath("pytest") && exec.Command(python(), "-I", "-c", "import pytest").Run() == nil {
		return []string{python(), "-m", "pytest"}
	}
	return []string{"pytest"}
}

func python() string {
	if !onPath("python3") {
		return "python"
	}
	return "python3"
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
