package scan

import (
	"slices"
	"testing"
)

func TestPaths(t *testing.T) {
	for text, want := range map[string][]string{
		"see docs/adr/0007-x.md.":          {"docs/adr/0007-x.md"},
		"0007-x.md#context 0008-y.md:12":   {"0007-x.md", "0008-y.md"},
		"href=docs/0007-x.md":              {"docs/0007-x.md"},
		"@docs/0007-x.md":                  {"docs/0007-x.md"},
		"0007-a%20b.md":                    {"0007-a b.md"},
		"see:https://example.com/adr-7":    {"https://example.com/adr-7"},
		"adr/0007-*.md":                    {"adr/0007-"},
		"/adr/0007-cache/":                 {"/adr/0007-cache"},
		"decisions/0007-found-by-name.rst": {"decisions/0007-found-by-name.rst"},

		"ADR-7.":                 nil,
		"docs/adr/README.md":     nil,
		"adr/0007-diagram.png":   nil,
		"adr/00*":                nil,
		"[x](adr/0007-a b.html)": nil,
		"{root}/0007-x.md":       nil,
		"$DIR/0007-x.md":         nil,
		"docs/.../0007-x.md":     nil,
	} {
		var got []string
		for _, p := range scanned("page.md", text).Paths(".rst") {
			got = append(got, p.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has paths %q, want %q", text, got, want)
		}
	}
}

func TestPathLinked(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       bool
	}{
		{"a.md", "[x](0007-x.md)", true},
		{"a.md", "[x](<0007-x.md>)", true},
		{"a.md", "[x]: 0007-x.md", true},
		{"a.md", "(0007-x.md)", false},
		{"a.go", "// [x](0007-x.md)", false},
	} {
		paths := scanned(test.file, test.text).Paths()
		if len(paths) != 1 || paths[0].Linked != test.want {
			t.Errorf("%s: %q has %+v, want one path with Linked %v", test.file, test.text, paths, test.want)
		}
	}
}
