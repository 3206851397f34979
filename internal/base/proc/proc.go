// Package proc runs a repository's own commands, within limits.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// errTimeout reports a command that was stopped at its time limit.
var errTimeout = errors.New("stopped at the time limit")

const maxOutput = 16 << 20

// Run runs a command in dir, with more variables in its environment. At the
// time limit it stops the command and its children.
func Run(
	ctx context.Context, dir string, limit time.Duration, env []string, argv ...string,
) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return run(ctx, cmd, limit)
}

// Shell is [Run] for a command line, which the system's shell reads.
func Shell(ctx context.Context, dir string, limit time.Duration, line string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := shellCommand(ctx, line)
	cmd.Dir = dir
	return run(ctx, cmd, limit)
}

// run runs a command whose context ends at the limit.
func run(ctx context.Context, cmd *exec.Cmd, limit time.Duration) (stdout, stderr string, err error) {
	var out, errOut capped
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

// capped keeps the start of a stream.
type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	room := maxOutput - len(*c)
	*c = append(*c, p[:min(len(p), room)]...)
	return len(p), nil
}
