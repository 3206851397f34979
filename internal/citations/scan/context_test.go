package scan

import (
	"strings"
	"testing"
)

func TestInTest(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       bool
	}{
		{"a.go", `fail("HERE")`, false},
		{"a_test.go", `write("HERE")`, true},
		{"tests/input.md", "HERE", true},
		{"tests/README.md", "HERE", false},
		{"a.rs", "#[cfg(test)]\nmod tests {\n  \"HERE\"\n}\n", true},
		{"a.rs", "#[cfg(test)]\nmod tests {\n}\n\"HERE\"", false},
		{"a.rs", "#[cfg(test)]\nmod tests;\n\"HERE\"", false},
	} {
		at := strings.Index(test.text, "HERE")
		if got := scanned(test.file, test.text).InTest(at); got != test.want {
			t.Errorf("%s: InTest in %q = %v, want %v", test.file, test.text, got, test.want)
		}
	}
}

func TestPassage(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.md", "a\n\nb\nHERE\nc\n\nd", "b\nHERE\nc"},
		{"a.md", "- a\n- HERE\n- b", "HERE"},
		{"a.md", "| a |\n| HERE |\n| b |", "| HERE |"},
		{"a.go", "x()\n\t// a\n\t// HERE\ny()", "\t// a\n\t// HERE"},
		{"a.go", "// a\nf(HERE)\n// b", "f(HERE)"},
	} {
		span := scanned(test.file, test.text).Passage(strings.Index(test.text, "HERE"))
		if got := test.text[span.Start:span.End]; got != test.want {
			t.Errorf("%s: the passage in %q is %q, want %q", test.file, test.text, got, test.want)
		}
	}
}
