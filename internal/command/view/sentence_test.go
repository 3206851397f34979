package view

import "testing"

func TestFirstSentence(t *testing.T) {
	for text, want := range map[string]string{
		"Use a queue. We need one.":         "Use a queue.",
		"Use a store, e.g. Redis. It fits.": "Use a store, e.g. Redis.",
		"1. Use Go vs. Rust":                "1. Use Go vs. Rust",
		"Use v1.2 of it":                    "Use v1.2 of it",
	} {
		if got := firstSentence(text); got != want {
			t.Errorf("firstSentence(%q) = %q, want %q", text, got, want)
		}
	}
}
