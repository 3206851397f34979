package scan

import (
	"strings"
	"testing"
)

// In these tables, WAIVE stands for the directive.
func withDirective(file, text string) *File {
	return scanned(file, strings.ReplaceAll(text, "WAIVE", directive))
}

func TestWaivers(t *testing.T) {
	for _, test := range []struct {
		file, text    string
		rules, reason string
		line          int
	}{
		{"a.go", "x() // WAIVE links moved", "links", "moved", 1},
		{"a.go", "// WAIVE links, citation_missing: gone\n\nx()", "links citation-missing", "gone", 3},
		{"a.go", "// WAIVE links a\n// WAIVE index b\nx()", "links", "a", 3},
		{"a.go", "/* WAIVE-file links — moved */", "links", "moved", 0},
		{"a.go", "x() // WAIVE", "", "", 1},
		{"a.bat", "REM WAIVE links moved\nx", "links", "moved", 2},
		{"a.md", "<!-- WAIVE links moved -->\nx", "links", "moved", 2},
		{"a.md", "<!-- As agreed,\nwe WAIVE links moved\n-->", "links", "moved", 2},
		{"a.md", "---\na: b # as agreed, WAIVE links moved\n---\n", "links", "moved", 2},
		{"a.rst", ".. WAIVE links moved\n\nx", "links", "moved", 3},
	} {
		waivers := withDirective(test.file, test.text).Waivers()
		if len(waivers) == 0 {
			t.Errorf("%s: %q has no waiver", test.file, test.text)
			continue
		}
		got := waivers[0]
		if strings.Join(got.Rules, " ") != test.rules || got.Reason != test.reason || got.Line != test.line {
			t.Errorf("got %+v, want %+v", got, test)
		}
	}
}

func TestShownWaiversDoNotCount(t *testing.T) {
	for _, test := range []struct{ file, text string }{
		{"a.go", `x("// WAIVE links moved")`},
		{"a.go", "// Write `WAIVE links moved`."},
		{"a.go", "// WAIVEd links moved"},
		{"a.md", "Write WAIVE links moved."},
		{"a.md", "    // WAIVE links moved"},
		{"a.md", "```\n// WAIVE links moved\n```"},
	} {
		if got := withDirective(test.file, test.text).Waivers(); len(got) > 0 {
			t.Errorf("%s: %q has waivers %+v", test.file, test.text, got)
		}
	}
}

func TestExcusedByOtherTools(t *testing.T) {
	f := scanned("a.py", "# "+citeIgnore+"\nx()\ny() # "+allowRetired+"\nz()\n")
	for _, test := range []struct {
		rule string
		line int
		want bool
	}{
		{"citation-missing", 2, true},
		{"links", 2, true},
		{"index", 2, false},
		{"citation-missing", 3, true},
		{"links", 3, false},
		{"citation-missing", 4, false},
	} {
		if got := f.Excused(test.rule, test.line); got != test.want {
			t.Errorf("Excused(%s, %d) = %v, want %v", test.rule, test.line, got, test.want)
		}
	}
}
