//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// killChildrenOnCancel gives a command its own process group, which a negative id names.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
