//go:build unix

package proc

import (
	"errors"
	"os/exec"
	"testing"
	"time"
)

func TestRun(t *testing.T) {
	argv := []string{"sh", "-c", "echo $WORD; echo complaint >&2; exit 3"}
	stdout, stderr, err := Run(t.Context(), t.TempDir(), time.Minute, []string{"WORD=hello"}, argv...)
	if stdout != "hello\n" || stderr != "complaint\n" {
		t.Errorf("got the output %q and %q", stdout, stderr)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 {
		t.Errorf("got %v, want exit status 3", err)
	}
}

func TestRunStopsAtTheLimit(t *testing.T) {
	_, _, err := Shell(t.Context(), t.TempDir(), 20*time.Millisecond, "sleep 60")
	if !errors.Is(err, errTimeout) {
		t.Errorf("got %v, want %v", err, errTimeout)
	}
}

func TestOutputIsCapped(t *testing.T) {
	out := make(capped, maxOutput-1)
	n, err := out.Write([]byte("abc"))
	if n != 3 || err != nil || len(out) != maxOutput {
		t.Errorf("Write = %d, %v, and kept %d bytes; want 3, nil and %d", n, err, len(out), maxOutput)
	}
}
