package constraint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

// read returns the constraints of a repository, in which ”' stands for a fence.
func read(t *testing.T, archive string) *constraint.Set {
	t.Helper()
	files := txtar.Parse([]byte(strings.ReplaceAll(archive, "'''", "```"))).Files
	return checktest.Open(t, checktest.Write(t, files)).Constraints()
}

func positions(list []*constraint.Constraint) []string {
	var lines []string
	for _, c := range list {
		lines = append(lines, fmt.Sprintf("%d:%d %s", c.Pos.Line, c.Pos.Column, c))
	}
	return lines
}

func TestBlocksInEachFormat(t *testing.T) {
	for _, test := range []struct {
		name, file, text string
		want             []string
	}{
		{"fence", "0001-a.md", "'''adrvet\n# why\n\ngoverns a  # b\n'''\ngoverns c", []string{"4:1 governs a"}},
		{"tildes", "0001-a.md", "~~~ adrvet\ngoverns a\n~~~", []string{"2:1 governs a"}},
		{"list", "0001-a.md", "1. Rule:\n\n    '''adrvet\n    governs a\n    '''", []string{"4:5 governs a"}},
		{"quote", "0001-a.md", "> '''adrvet\n> governs a\n> '''", []string{"2:3 governs a"}},
		{"longer fence", "0001-a.md", "`'''md\n'''adrvet\ngoverns a\n'''\n`'''", nil},
		{"indented code", "0001-a.md", "Like so:\n\n    '''adrvet\n    governs a\n    '''", nil},
		{"comment", "0001-a.md", "<!--\n'''adrvet\ngoverns a\n'''\n-->", nil},
		{"other language", "0001-a.md", "'''sh\nadrvet check\n'''", nil},
		{"asciidoc", "0001-a.adoc", "[source,adrvet]\n.Rules\n----\ngoverns a\n----", []string{"4:1 governs a"}},
		{"asciidoc paragraph", "0001-a.adoc", "[source,adrvet]\ngoverns a\n\nProse.", []string{"2:1 governs a"}},
		{"asciidoc example", "0001-a.adoc", "------\n[source,adrvet]\n----\ngoverns a\n----\n------", nil},
		{"rst", "0001-a.rst", ".. code-block:: adrvet\n   :name: x\n\n   governs a\n\nProse.", []string{"4:4 governs a"}},
		{"rst note", "0001-a.rst", ".. note::\n\n  .. code:: adrvet\n\n    governs a", []string{"5:5 governs a"}},
		{"rst example", "0001-a.rst", "Like so::\n\n  .. code:: adrvet\n\n    governs a", nil},
		{
			"toml", "ADR-0001-a.toml", "[adr]\ntext = \"\"\"\n'''adrvet\nforbid text /\\\\d/\n'''\n\"\"\"",
			[]string{`4:1 forbid text /\d/`},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			set := read(t, "-- docs/adr/adr.yaml --\n-- docs/adr/"+test.file+" --\n"+test.text)
			if got := positions(set.All()); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestInForce(t *testing.T) {
	const first = `-- docs/adr/0001-a.md --
# A

Status: Accepted

## Storage

'''adrvet
governs a
'''

## Transport

'''adrvet
forbid import net  # offline
'''
-- docs/adr/0002-b.md --
# B

`
	const lift = "\n\n'''adrvet\nlift ADR-1 forbid  import net\n'''"
	both := []string{"8:1 governs a", "14:1 forbid import net"}
	for second, want := range map[string][]string{
		"Status: Proposed\n\n'''adrvet\ngoverns b\n'''": both,
		"Status: Accepted\nSupersedes: ADR-1":           nil,
		"Status: Proposed\nSupersedes: ADR-1":           both,
		"Status: Accepted\nAmends: ADR-1#Storage":       both[1:],
		"Status: Proposed\nAmends: ADR-1#Storage":       both,
		"Status: Accepted\nAmends: ADR-1":               both,
		"Status: Accepted" + lift:                       both[:1],
		"Status: Deprecated" + lift:                     both[:1],
		"Status: Rejected" + lift:                       both,
	} {
		if got := positions(read(t, first+second).InForce()); !slices.Equal(got, want) {
			t.Errorf("after %q: got %q, want %q", second, got, want)
		}
	}
}

func TestAppliesTo(t *testing.T) {
	for _, test := range []struct{ line, yes, no string }{
		{"governs a/*.go b", "a/x.go a/x_test.go b/c/d.py", "a/b/x.go bb/x.go"},
		{"governs app/[id] **/*.{js,ts}", "app/[id]/x.py x.js a/b/c.ts", "app/x.py"},
		{"forbid import os except cmd", "a.go test_mode.go x.pb.go a.py",
			"cmd/a.go a.rb a_test.go vendor/a.go a/testdata/a.go"},
		{"forbid import os with tests", "a_test.go a/testdata/a.go", "vendor/a.go"},
		{"forbid import os in **/*_test.go e2e", "a/a_test.go e2e/a.go", "a/a.go a/testdata/a_test.go"},
		{"forbid use os.Exit", "a.go generated/a.go", "a_test.go"},
		{`forbid text "x"`, "a.py README.md", "docs/adr/0001-a.md docs/adr/adr.yaml go.sum"},
		{`require text "x" in go.sum`, "go.sum", "go.mod"},
		{"forbid module x.org/y", "go.mod a/go.mod", "a.go"},
		{"forbid file vendor **/*.pem", "vendor/a.go a/b.pem", "a/testdata/b.pem"},
		{"require file README.md in apps/*", "apps/a/README.md", "README.md apps/a/b/README.md"},
		{"require value example.com/m/a.B = 1", "a/x.go", "a/b/x.go a/x_test.go"},
	} {
		set := read(t, "-- go.mod --\nmodule example.com/m\n-- docs/adr/0001-a.md --\n'''adrvet\n"+test.line+"\n'''")
		for file := range strings.FieldsSeq(test.yes + " " + test.no) {
			want := slices.Contains(strings.Fields(test.yes), file)
			if got := set.AppliesToAny(set.All()[0], file); got != want {
				t.Errorf("%s: applies to %s = %t", test.line, file, got)
			}
		}
	}
}
