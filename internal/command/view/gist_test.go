package view

import (
	"testing"

	"github.com/adrvet/adrvet/records/outline"
)

func TestOpening(t *testing.T) {
	for text, want := range map[string]string{
		"We poll.\n\n- often":                    "We poll.",
		"We will:\n\n- poll,\n- **retry**.":      "We will: poll; retry",
		"**We will:**\n1. a\n2. b\n3. c\n4. d":   "We will: a; b; c; …",
		"We will:\n- a\n  b\n  - nested\n- c":    "We will: a b; c",
		"We will:\n\n- a\n\nProse.\n\n- b":       "We will: a",
		"- We will:\n  - a\n- Others will not":   "We will: a",
		"Like so:\n\n```\ncode\n```\n\n- a note": "Like so:",
		"One\ntwo.\n\nThree.":                    "One two.",
		"- One\n- Two":                           "One",
		"### Head\n| a |\n\nText.":               "Text.",
		"Like so:\n\nProse.":                     "Like so:",
		"":                                       "",
	} {
		if got := opening(outline.Read("a.md", "## Decision\n"+text).Sections[0]); got != want {
			t.Errorf("opening(%q) = %q, want %q", text, got, want)
		}
	}
}
