package frozentext

import "testing"

func TestIsNote(t *testing.T) {
	for line, want := range map[string]bool{
		"**Note:** the queue moved": true,
		"Update 2":                  true,
		"Deprecated in v3":          true,
		"As of 2025-03-01, we push": true,
		"This part is superseded":   true,
		"Updates go by mail":        false,
		"We retry twice":            false,
	} {
		if got := IsNote(line); got != want {
			t.Errorf("IsNote(%q) = %v", line, got)
		}
	}
}

func TestSuccession(t *testing.T) {
	for _, test := range []struct {
		line          string
		opens, speaks bool
	}{
		{"> Partly superseded by the next record", true, true},
		{"This was replaced in the spring", false, true},
		{"Replace the disk yearly", false, false},
	} {
		opens, speaks := OpensWithSuccession(test.line), SpeaksOfSuccession(test.line)
		if opens != test.opens || speaks != test.speaks {
			t.Errorf("%q: opens with it: %v, speaks of it: %v", test.line, opens, speaks)
		}
	}
}

func TestWhatCountsInALine(t *testing.T) {
	read := func(text string) string { return words(string(mask(text, 0, nil))) }
	for _, test := range []struct {
		old, now string
		same     bool
	}{
		{"we *never* retry", "we __never__ retry", true},
		{"## Queue", "# Queue", true},
		{"we retry <!-- twice -->", "we retry", true},
		{"[it](a.md)", "[it](b.md)", true},
		{`<a href="a">`, `<a href="b">`, true},
		{"link:a.adoc[it]", "link:b.adoc[it]", true},
		{"see adr/0007-queue.md", "see archive/0007-queue.md", true},
		{"see adr/0007-queue.md", "see adr/0008-queue.md", false},
		{"see https://example.com/a", "see", false},
		{"`a*b`", "`a b`", false},
		{"2 * 3", "2 3", false},
		{"max_size", "max size", false},
		{"use C#", "use C", false},
	} {
		if same := read(test.old) == read(test.now); same != test.same {
			t.Errorf("%q and %q say the same: got %v", test.old, test.now, same)
		}
	}
}
