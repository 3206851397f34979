package vocab

import "testing"

func TestMatch(t *testing.T) {
	values := []string{"enforced", "manual", "decision-of-record"}
	for text, want := range map[string]string{
		"Manual":                       "manual",
		"**enforced**":                 "enforced",
		"[manual](runbook.md)":         "manual",
		"Decision of record":           "decision-of-record",
		"manual (see the runbook)":     "manual",
		"manual - by review":           "manual",
		"manual. We look every month.": "manual",
		"manual, for now":              "manual",
		"enforced, manual":             "",
		"not enforced":                 "",
		"":                             "",
	} {
		if got := Match(text, values); got != want {
			t.Errorf("Match(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestHead(t *testing.T) {
	for text, want := range map[string]string{
		"partial (the reader is done)": "partial",
		"_partial_ <!-- or full -->":   "partial",
		"half-done":                    "half-done",
		"v1.2":                         "v1.2",
	} {
		if got := Head(text); got != want {
			t.Errorf("Head(%q) = %q, want %q", text, got, want)
		}
	}
}
