package date_test

import (
	"testing"

	"github.com/adrvet/adrvet/internal/dialect/date"
)

func TestISO(t *testing.T) {
	for text, want := range map[string]string{
		"2026/3/9":             "2026-03-09",
		"20260309":             "2026-03-09",
		"2026-03-09 (revised)": "2026-03-09",
		"9th of March 2026":    "2026-03-09",
		"Sept 1st, 2026":       "2026-09-01",
		"22.10.2026":           "2026-10-22",
		"03/03/2026":           "2026-03-03",

		// These stay as written.
		"09/03/2026": "09/03/2026",
		"2026/02/30": "2026/02/30",
		"soon":       "soon",
	} {
		if got := date.ISO(text); got != want {
			t.Errorf("ISO(%q) = %q, want %q", text, got, want)
		}
	}
}
