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
	read := func(text string) string { return new(splitter).line(string(mask(text, 0, nil))) }
	for _, test := range []struct {
		old, now string
		same     bool
	}{
		{"we *never* retry", "we __never__ retry", true},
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
		{"see #5", "see 5", false},
		{`in C:\tmp`, "in C:tmp", false},
		{"key on _id", "key on id", false},
		{"key on _id", `key on \_id`, true},
		{"all *.go and *no* more", `all \*.go and _no_ more`, true},
		{"all *.go files", "all .go files", false},
		{"* * *", "---", true},
		{"`_id`", "`id`", false},
		{"`a || b`", "`a | b`", false},
		{"`rm /tmp`", "`rm / tmp`", false},
		{"`\\d`", "`d`", false},
		{"``a ` _b_``", "``a ` b``", false},
		{"to https://eu.example.com", "to https://us.example.com", false},
		{"to https://example.com/_a_/b", "to https://example.com/a/b", false},
		{"to *http://example.com/a_b*.", `to _<https://example.com/a_b>_.`, true},
		{"see 2024-01-05-queue.md", "see 2025-02-06-cache.md", false},
	} {
		if same := read(test.old) == read(test.now); same != test.same {
			t.Errorf("%q and %q say the same: got %v", test.old, test.now, same)
		}
	}
}
