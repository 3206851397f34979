package printable

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"café → 決定":     "café → 決定",
		"a\nb":          `a\nb`,
		"\x1b[2J":       `\x1b[2J`,
		"a\u202eb":      `a\u202eb`,
		"a\u2028b":      `a\u2028b`,
		"\xff":          `\ufffd`,
		"a ##[group] b": `a ##\[group] b`,
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}
