package scope

import "testing"

func TestValueLength(t *testing.T) {
	for _, test := range []struct{ before, value, after string }{
		{"status: ", "on hold, for now", "  "},
		{"supersedes: [ADR-3, ", "ADR-4", ", ADR-5]"},
		{"- {v0: 1, target: ", "9", "}"},
		{"| [7](0007-a.md) | ", "Accepted", " | 2026 |"},
		{"[7](0007-a.md) is ", "Accepted, mostly", ""},
		{"the end", "", ""},
	} {
		line := test.before + test.value + test.after
		if got := valueLength(line, len(test.before)); got != len(test.value) {
			t.Errorf("in %q, got %d, want the length of %q", line, got, test.value)
		}
	}
}
