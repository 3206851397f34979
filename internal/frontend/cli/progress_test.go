package cli

import (
	"strings"
	"testing"
)

func TestProgressIsOneLineThatIsErased(t *testing.T) {
	var out strings.Builder
	report := progressLine(&out)
	report(500, 1000)
	report(501, 1000)
	report(1000, 1000)

	const line = "reading history: 50% of 1000 commits"
	want := "\r\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestProgressIsOnlyForATerminal(t *testing.T) {
	if progressOn(&strings.Builder{}) != nil {
		t.Error("progress is shown on an output that is not a terminal")
	}
}
