package drift

import "testing"

func TestMentionsRemoval(t *testing.T) {
	for text, want := range map[string]bool{
		"`Store` was the only backend":      true,
		"We rename `Store`":                 true,
		"`Store` → `Disk`":                  true,
		"`Store` no longer caches":          true,
		"`Store` holds the orders":          false,
		"Call `store.Remove()` -- and wait": false,
		"[`Store`](old/store.go) is shared": false,
	} {
		if got := mentionsRemoval(text); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestAmendment(t *testing.T) {
	for line, want := range map[string]bool{
		"## Amendment 2":                      true,
		"> **Update (2026-03-01):** it moved": true,
		"Addendum: it moved":                  true,
		"## Update the cache":                 false,
		"Updates go by mail.":                 false,
	} {
		if got := amendment().MatchString(line); got != want {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}
