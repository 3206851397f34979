package outline

import "testing"

func TestFrontmatter(t *testing.T) {
	for text, want := range map[string]string{
		"---\na: b\n---\nBody":                   "a: b\n",
		"+++\na = 1\n+++\n":                      "a = 1\n",
		"<!-- A licence. -->\n---\na: b\n...\n":  "a: b\n",
		"---\na: |\n  ---\n---\n":                "a: |\n  ---\n",
		"---\na: b\n# Title\nSome prose.\n---\n": "unclosed",
		"---\nSome prose.\n---\n":                "none",
	} {
		front, ok := Frontmatter(text)
		got := text[front.Start:front.End]
		if !ok {
			got = "none"
		} else if !front.Closed {
			got = "unclosed"
		}
		if got != want {
			t.Errorf("%q has the frontmatter %q, want %q", text, got, want)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a | <b>\n[c]": `a \| &lt;b> \[c\]`,
		"snake_case":   "snake_case",
		"C#":           `C\#`,
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}
