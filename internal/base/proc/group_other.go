//go:build !unix

package proc

import (
	"os/exec"
	"strconv"
)

func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
