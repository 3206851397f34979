package proc

import (
	"strings"
	"testing"
	"time"
)

// This line means the same to sh and to cmd.
func TestShellKeepsQuotes(t *testing.T) {
	stdout, stderr, err := Shell(t.Context(), t.TempDir(), time.Minute, `"git" -c "a.b=one & two" config a.b`)
	if err != nil || strings.TrimSpace(stdout) != "one & two" {
		t.Errorf("got %q, %q, %v", stdout, stderr, err)
	}
}
