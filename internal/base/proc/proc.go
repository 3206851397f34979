// Package proc runs a repository's own commands, within limits.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"time"
)

// errTimeout reports a command that was stopped at its time limit.
var errTimeout = errors.New("stopped at the time limit")

const maxOutput = 16 << 20

// Run runs a command in dir. At the time limit it stops the command and its children.
func Run(ctx context.Context, dir string, limit time.Duration, argv ...string) (stdout, stderr string, err error) {
	return RunEnv(ctx, dir, limit, nil, argv...)
}

// RunEnv is [Run] with more variables in the environment.
func RunEnv(
	ctx context.Context, dir string, limit time.Duration, env []string, argv ...string,
) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var out, errOut capped
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stdout = &out
	cmd.Stderr = &errOut
	cmd.WaitDelay = time.Second
	killChildrenOnCancel(cmd)

	err = cmd.Run()
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = fmt.Errorf("%w of %v", errTimeout, limit)
	case errors.Is(err, exec.ErrWaitDelay):
		err = nil // it succeeded, and left a daemon holding the pipe
	}
	return string(out), string(errOut), err
}

// Shell returns the arguments that run a command line in the system's shell.
func Shell(line string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", line}
	}
	return []string{"sh", "-c", line}
}

// capped keeps the start of a stream.
type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	room := maxOutput - len(*c)
	*c = append(*c, p[:min(len(p), room)]...)
	return len(p), nil
}
