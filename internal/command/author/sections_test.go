package author

import "testing"

func TestSaysWhy(t *testing.T) {
	for heading, want := range map[string]bool{
		"Context and Problem Statement": true,
		"Considered Options":            true,
		"3. Decision":                   true,
		"Trade-offs":                    true,
		"Related Decisions":             false,
		"Contextual search":             false,
		"Schema":                        false,
	} {
		if got := saysWhy(heading); got != want {
			t.Errorf("saysWhy(%q) = %v, want %v", heading, got, want)
		}
	}
}
