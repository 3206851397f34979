package proc

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand writes the command line itself, since Go would escape a quote as \", which cmd does not read.
// With /S, cmd takes off the outer quotes and leaves the rest. With /D, it skips the user's AutoRun commands.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /D /S /C "` + line + `"`}
	return cmd
}
