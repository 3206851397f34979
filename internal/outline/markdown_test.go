package outline

import (
	"slices"
	"testing"
)

// The two readers of headings differ on purpose.
func TestHeadings(t *testing.T) {
	for _, test := range []struct {
		text            string
		strict, lenient bool
	}{
		{"## Status ##", true, true},
		{"Status\n------", true, true},
		{"== Status", false, true},
		{"##Status", false, true},
		{"Status\n~~~~~~", false, true},
		{"<div>\n## Status\n</div>", false, true},
		{"Status\n-", true, false},
		{"```\n## Status\n```", false, false},
		{"    ## Status", false, false},
	} {
		headings := Headings(test.text, 0)
		strict := len(headings) == 1 && headings[0].Text == "Status"
		lenient := false
		lines := Prose(test.text, 0)
		for i := range lines {
			if level, heading := HeadingAt(lines, i); level > 0 {
				lenient = heading.Text == "Status"
			}
		}
		if strict != test.strict || lenient != test.lenient {
			t.Errorf("%q is a heading to Headings: %t, and to HeadingAt: %t", test.text, strict, lenient)
		}
	}
}

func TestLabels(t *testing.T) {
	for text, want := range map[string][]string{
		"- **A**: b":                        {"A=b"},
		":a: b":                             {"a=b"},
		"A: b | C: d":                       {"A=b", "C=d"},
		"**A:** b, **C:** d":                {"A=b", "C=d"},
		"**A:** see Date: below":            {"A=see Date: below"},
		"A: b\nc":                           {"A=b\nc"},
		"A:\n- b\n\n- c":                    {"A=- b\n\n- c"},
		"| A | b |\n| C | d \\| e |":        {"A=b", "C=d \\| e"},
		"| A | Date |\n|-|-|\n| b | soon |": {"A=b", "Date=soon"},
		"Some prose\nNote: wrapped":         nil,
		"So we came to this: a queue":       nil,
	} {
		var got []string
		for _, l := range Labels(text, Prose(text, 0)) {
			got = append(got, l.Name+"="+text[l.Value.Start:l.Value.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the labels %q, want %q", text, got, want)
		}
	}
}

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

func TestRelativeLinks(t *testing.T) {
	for text, want := range map[string][]string{
		"[x](a.md#top) and [y](<b c.md>)":       {"a.md", "b c.md"},
		"[x]: a.md":                             {"a.md"},
		`<img src="a.png"> xref:b.adoc[x]`:      {"a.png", "b.adoc"},
		"`[x](a.md)` [y](/b.md) [z](https://c)": nil,
	} {
		var got []string
		for _, span := range RelativeLinks(text) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q links to %q, want %q", text, got, want)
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
