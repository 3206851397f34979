package scan

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/source"
)

func TestWaive(t *testing.T) {
	// The line to waive holds "HERE". In want, "W" stands for the waiver, and "" for none.
	for _, test := range []struct{ path, text, want string }{
		{path: "a.go", text: "{\n\tf() // HERE\n", want: "{\n\t// W\n\tf() // HERE\n"},
		{path: "a.go", text: "s := `\nHERE\n`\n", want: ""},
		{path: "a.py", text: "# HERE", want: "# W\n# HERE"},
		{path: "a.sql", text: "-- HERE\n", want: "-- W\n-- HERE\n"},
		{path: "a.css", text: "/* HERE */\n", want: "/* W */\n/* HERE */\n"},
		{path: "a.html", text: "<p>HERE</p>\n", want: "<!-- W -->\n<p>HERE</p>\n"},
		{path: "a.vue", text: "<script>\n  f(HERE)\n</script>", want: "<script>\n  // W\n  f(HERE)\n</script>"},
		{path: "a.jsx", text: "x = <p>\n  HERE\n</p>", want: ""},
		{path: "a.csproj", text: "<A b='HERE'/>", want: "<!-- W -->\n<A b='HERE'/>"},
		{path: "Jenkinsfile", text: "// HERE", want: "// W\n// HERE"},
		{path: "Dockerfile", text: "RUN x # HERE\n", want: "# W\nRUN x # HERE\n"},
		{path: "a.sh", text: "run \\\n  HERE\n", want: ""},
		{path: "a.sh", text: "#!/bin/sh HERE\n", want: ""},
		{path: "a.json", text: `["HERE"]`, want: ""},
		{path: "a.md", text: "One\nand HERE\n", want: "One\nand HERE <!-- W -->\n"},
		{path: "a.md", text: "# HERE\n", want: "<!-- W -->\n# HERE\n"},
		{path: "a.md", text: "---\nx: HERE\n---\n", want: "---\n# W\nx: HERE\n---\n"},
		{path: "a.rst", text: "HERE\n", want: ".. W\nHERE\n"},
	} {
		f := New(source.Decode(test.path, []byte(test.text)))
		got := ""
		if edit, ok := f.Waive("links", f.Pos(strings.Index(test.text, "HERE")).Line); ok {
			got = test.text[:edit.Start] + strings.Replace(edit.New, directive+" links", "W", 1) + test.text[edit.End:]
		}
		if got != test.want {
			t.Errorf("%s: %q became %q, want %q", test.path, test.text, got, test.want)
		}
	}
}

func TestWaiveKeepsFrontmatterFirst(t *testing.T) {
	edit, ok := New(source.Decode("a.md", []byte("---\nx: 1\n---\n"))).Waive("status", 1)
	if want := (source.Edit{Start: 3, End: 3, New: "\n# " + directive + "-file status"}); !ok || edit != want {
		t.Errorf("got %+v, want %+v", edit, want)
	}
}
