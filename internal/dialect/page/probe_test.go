package page

import (
	"slices"
	"testing"
)

func TestProbes(t *testing.T) {
	for summary, want := range map[string][]string{
		"We are confident of it.":                                        nil,
		"- **Confident:** a?\n- **Not confident:** b?\n- Inversion: c":   {"", ""},
		"*Confident (retention):* a? *Not confident (cost):* b?":         {"retention", "cost"},
		"### Confident\n\n- a?\n  or not?\n- b?\n\n### Inversion\n\n- c": {"", ""},
		"- Confident:\n  1. a?\n  2. b?\n- Not confident:\n  c?":         {"", "", ""},
	} {
		if got := Probes(summary); !slices.Equal(got, want) {
			t.Errorf("Probes(%q) = %q, want %q", summary, got, want)
		}
	}
}
