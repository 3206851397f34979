package scan

import (
	"strings"
	"testing"
)

func TestLexer(t *testing.T) {
	const code, comment, literal = "code", "a comment", "a string"
	for _, test := range []struct{ file, text, want string }{
		{"a.go", "x // HERE", comment},
		{"a.go", "/* a\nHERE */", comment},
		{"a.go", "/* a */ HERE", code},
		{"a.go", "default:// HERE", comment},
		{"a.go", `"// HERE"`, literal},
		{"a.go", `"a\" HERE"`, literal},
		{"a.go", `'"' HERE "`, code},
		{"a.go", "`a\\` HERE", code},
		{"a.go", "\"unclosed\nHERE\"", code},
		{"a.ts", "`a\\` HERE`", literal},
		{"a.ts", "`a\\\\` HERE", code},
		{"a.js", "x = /[`/]/\n// HERE", comment},
		{"a.js", "x.split(/\\/*/)\nHERE", code},
		{"a.js", "x = a / b // HERE", comment},
		{"a.js", "`a ${ok ? `/*` : '`'}` // HERE", comment},
		{"a.js", "`a ${`b`} // HERE`", literal},
		{"a.jsx", "<p>don't</p> // HERE isn't", comment},
		{"a.py", "f'# HERE'", literal},
		{"a.rs", `r"\" // HERE`, comment},
		{"a.sh", "x=$((1 << bits ))\n# HERE", comment},
		{"a.sh", "echo ${#list} HERE", code},
		{"a.tf", "x = <<END\nlogs/*\nEND\nHERE", code},
		{"a.css", "url(https://HERE)", code},
		{"a.rs", `r#"a " HERE"#`, literal},
		{"a.rs", "&'a HERE, &'a str", code},
		{"a.py", "def f():\n    r\"\"\"HERE\"\"\"", comment},
		{"a.py", `x = """HERE"""`, literal},
		{"a.py", "f(\n    '''HERE''')", literal},
		{"a.sh", "cat <<-'END'\n# HERE\nEND\n", literal},
		{"a.sh", "cat <<END\nEND\n# HERE", comment},
		{"a.sh", "cat <<<word\nHERE", code},
		{"a.SQL", "-- HERE", comment},
		{"a.json", "// HERE", code},
		{"Dockerfile", "# HERE", comment},
	} {
		f := scanned(test.file, test.text)
		at := strings.Index(test.text, "HERE")
		got := code
		if _, quoted := f.StringAt(at); quoted {
			got = literal
		} else if f.InComment(at) {
			got = comment
		}
		if got != test.want {
			t.Errorf("%s: in %q, HERE is %s, want %s", test.file, test.text, got, test.want)
		}
	}
}
