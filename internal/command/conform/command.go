package conform

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/proc"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
)

// A command is how a check is run. No shell is involved.
type command struct {
	dir  string
	argv []string
	// judge runs it. It returns the output for a person, and nil only for a pass.
	judge func(ctx context.Context, c *command) (string, error)
	limit time.Duration // for each process
}

func commandFor(dir string, c enforcedby.Check) (*command, error) {
	file, name := c.Split()
	switch c.Kind {
	case enforcedby.GoTest:
		return goTest(dir, file, name), nil
	case enforcedby.Pytest:
		return pytest(dir, strings.TrimSuffix(file+"::"+name, "::")), nil
	case enforcedby.Make:
		return makeTarget(dir, c.Target)
	}
	argv, err := script(dir, file)
	if err != nil {
		return nil, err
	}
	return &command{dir: dir, argv: append(argv, c.Args...), judge: judgeScript}, nil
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
	c.limit = limit
	return c.judge(ctx, c)
}

var checkEnv = []string{
	// Python's cache would change the work tree, and could hide a quick edit from the next run.
	"PYTHONDONTWRITEBYTECODE=1",
	// A make that started us would hand down its options, such as -i, which ignores failures.
	"MAKEFLAGS=", "GNUMAKEFLAGS=", "MFLAGS=", "MAKELEVEL=0",
}

// exec runs one process for the check.
func (c *command) exec(ctx context.Context, argv ...string) (stdout, stderr string, err error) {
	stdout, stderr, err = proc.Run(ctx, c.dir, c.limit, checkEnv, argv...)
	if _, notStarted := errors.AsType[*fs.PathError](err); notStarted {
		err = couldNotRun(fmt.Sprintf("the system could not start it or its interpreter: %v", disk.Cause(err)))
	}
	return stdout, stderr, err
}

var errNoProgram = couldNotRun("a program that it needs is missing, or is not executable")

func judgeScript(ctx context.Context, c *command) (string, error) {
	const notExecutable, notFound = 126, 127 // as shells and env report them
	stdout, stderr, err := c.exec(ctx, c.argv...)
	if code := exitCode(err); code == notExecutable || code == notFound {
		err = errNoProgram
	}
	return stdout + stderr, err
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
