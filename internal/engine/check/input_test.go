package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	var list []txtar.File
	for name, text := range files {
		list = append(list, txtar.File{Name: name, Data: []byte(text)})
	}
	return checktest.Write(t, list)
}

func lines(res *check.Result) []string {
	var all []string
	for _, f := range res.Findings {
		all = append(all, fmt.Sprintf("%s:%d: %s", f.Pos.Filename, f.Pos.Line, f.Text()))
	}
	return all
}

// expect requires one finding for each of want, in order, that holds its text.
func expect(t *testing.T, root string, want ...string) {
	t.Helper()
	if got := lines(checktest.Check(t, root)); !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got:\n%.2000s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestResavingChangesNothing(t *testing.T) {
	files := map[string]string{
		"docs/adr/adr.yaml": "contract: adr/v1\ncapabilities:\n  café: Serving coffee\n" +
			"lint:\n  rules: {citation-stale: error}\n",
		"docs/adr/ADR-1-a.md": "---\ncontract: adr/v1\nkind: spec\ncapability: café\n" +
			"status: superseded\nsuperseded_by: ADR-2\ndecided_by: ADR-9\n---\n# A\n",
		"docs/adr/ADR-2-b.md": "# ADR-3: B\n\n## Status\n\nProposed\n",
		"main.py":             "x = 1\n# ADR-1\n\n# ADR-2\n# ADR-8 adrvet:ignore citation-missing not written yet\n",
	}
	want := lines(checktest.Check(t, write(t, files)))
	if len(want) != 5 {
		t.Fatalf("the clean files give:\n%s", strings.Join(want, "\n"))
	}
	wide := func(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, bom).NewEncoder().String(s)
			return s
		}
	}
	recase := strings.NewReplacer("Proposed", "PROPOSED", "Status", "STATUS", ": superseded", ": Superseded")
	for name, save := range map[string]func(string) string{
		"byte-order mark": func(s string) string { return "\ufeff" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"trailing space":  strings.NewReplacer("\n", " \n").Replace,
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"Windows-1252":    strings.NewReplacer("é", "\xe9").Replace,
		"letter case":     recase.Replace,
		"UTF-16LE":        wide(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":        wide(unicode.BigEndian, unicode.UseBOM),
	} {
		saved := map[string]string{}
		for path, text := range files {
			saved[path] = save(text)
		}
		t.Run(name, func(t *testing.T) { expect(t, write(t, saved), want...) })
	}
}

func TestUTF16WithNoMarkIsNamed(t *testing.T) {
	const cause = "it looks like UTF-16 with no byte-order mark"
	const record = "# ADR-1: Café\n\nStatus: Accepted\n\n```adrvet\nforbid text `eval` in src/\n```\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for path, want := range map[string][]string{
			"docs/adr/ADR-1-a.md": {"error: cannot read this record: " + cause},
			"docs/adr/adr.yaml":   {"error: cannot read this file: " + cause},
			"docs/adr/README.md":  {"warning: not scanned for citations: " + cause},
			"main.py":             {"warning: not scanned for citations: " + cause},
			"src/run.py":          {"src/run.py was not checked against the constraints: " + cause, cause},
		} {
			files := map[string]string{
				"docs/adr/ADR-1-a.md": record,
				"docs/adr/README.md":  "# Decisions\n",
				"docs/adr/adr.yaml":   "# No settings\n",
				"main.py":             "# 一, see ADR-1\n",
				"src/run.py":          "x = 1\n",
			}
			files[path], _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(files[path])
			expect(t, write(t, files), want...)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	conflict := "# B\n<<<<<<< HEAD\nStatus: Accepted\n=======\nStatus: Rejected\n>>>>>>> topic\n"
	deepList := strings.Repeat("[", 100) + strings.Repeat("]", 100)
	hugeScript := strings.Repeat("x", 16<<20) + " ADR-1"

	const record, config = "docs/adr/ADR-2-b.md", "docs/adr/adr.yaml"
	for _, test := range []struct{ path, text, want string }{
		{record, strings.Repeat("x", 8<<20+1), "error: cannot read this record: larger than the limit of 8 MiB"},
		{record, strings.Repeat("\n", 200_001), "error: cannot read this record: longer than the limit of 200000 lines"},
		{record, "Status: \x00\x01", "error: cannot read this record: it holds NUL bytes"},
		{record, conflict, "ADR-2-b.md:2: error: a merge left a conflict"},
		{record, "---\n" + bomb + "---\n", "error: YAML expands past the limit"},
		{record, "---\na: " + deepList + "\n---\n", "error: YAML is nested deeper"},
		{record, "---\na: &a [*a]\n---\n", "error: YAML alias *a contains itself"},
		{"docs/adr/ADR-2-b.toml", "a" + strings.Repeat(".a", 20_000) + " = 1", "error: TOML has more than the limit"},
		{config, bomb, "error: YAML expands past the limit"},
		{config, strings.Repeat("#\n", 1<<20), "error: cannot read this file: larger than the limit of 1 MiB"},
		{"huge.js", hugeScript, "warning: not scanned for citations: larger than the limit of 16 MiB"},
		{"many.js", strings.Repeat("ADR-1 ", 20_001), "warning: not scanned for citations: it names more than the limit"},
	} {
		// The rest is still checked.
		root := write(t, map[string]string{test.path: test.text, "docs/adr/ADR-1-a.md": "Status: Draft", "z.py": "# ADR-1"})
		expect(t, root, test.want, "still proposed")
	}
}

func TestLargeButReal(t *testing.T) {
	const section = "## Part\n\nSome words, and some more words, to fill a line.\n\n"
	expect(t, write(t, map[string]string{
		"docs/adr/ADR-1-a.md": strings.Repeat(section, 20_000) + "## Status\n\nRejected\n",
		"long.js":             strings.Repeat("x=1;", 1<<20) + "/* ADR-1 */",
		"silent.js":           strings.Repeat("x=1;", 5<<20),
		"odd.c":               "/* \xc3\x28 é ADR-1 */",
		"picture.bin":         "\x00\x01\x02 ADR-1",
	}), "long.js:1: warning: ADR-1 is rejected", "odd.c:1: warning: ADR-1 is rejected")
}

// Each of these takes minutes if the work for one mention grows with the file.
func TestCrowdedFiles(t *testing.T) {
	const n = 19_000
	const waived = "ADR-9 <!-- a note. adrvet:ignore citation-missing made up -->\n"
	padding := strings.Repeat(" ", 4<<20)
	res := checktest.Check(t, write(t, map[string]string{
		"docs/adr/ADR-1-a.md": "## Status\n\nRejected\n" + strings.Repeat("a: b\n", 8*n),
		"line.go":             strings.Repeat("/* ADR-9 */", n),
		"tests.rs":            padding + strings.Repeat("// ADR-9\n", n),
		"waivers.md":          padding + "\n" + strings.Repeat(waived, n/2),
	}))
	if len(res.Findings) != 2*n {
		t.Errorf("%d findings, want %d", len(res.Findings), 2*n)
	}
}

func TestLinkedLogFolder(t *testing.T) {
	root := write(t, map[string]string{"why/0001-a.md": "Status: Draft", "docs/guide.md": "ADR-1"})
	if err := os.Symlink("../why", filepath.Join(root, "docs/adr")); err != nil {
		t.Skip(err)
	}
	expect(t, root, "guide.md:1: warning: ADR-0001 is still proposed")
}

func TestWaiversInAnyComment(t *testing.T) {
	files := map[string]string{"docs/adr/ADR-1-a.md": "Status: Accepted"}
	for name, comment := range map[string]string{
		"a.bat": "REM %s",
		"a.vb":  "' %s",
		"a.ml":  "(* %s *)",
		"a.f90": "! %s",
		"a.sql": "-- %s",
	} {
		files[name] = fmt.Sprintf(comment+"\n"+comment+"\n", "adrvet:ignore citation-missing made up", "ADR-9")
	}
	expect(t, write(t, files))
}

func TestLinks(t *testing.T) {
	outside := write(t, map[string]string{"secret.md": "Status: Superseded by ADR-9\n"})
	root := write(t, map[string]string{
		"docs/adr/ADR-1-a.md": "Status: Accepted",
		"why.txt":             "Status: Draft",
		"z.py":                "# ADR-2\n# ADR-4",
	})
	for name, target := range map[string]string{
		"docs/adr/ADR-2-out.md":  filepath.Join(outside, "secret.md"),
		"docs/adr/ADR-3-loop.md": "ADR-3-loop.md",
		"docs/adr/ADR-4-in.md":   "../../why.txt",
		"loop":                   ".",
		"elsewhere":              outside,
		"out.py":                 filepath.Join(outside, "secret.md"),
		"again.py":               "z.py",
	} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	expect(t, root,
		"ADR-2-out.md:1: error: cannot read this record: a symbolic link leads out",
		"ADR-3-loop.md:1: error: cannot read",
		"z.py:2: warning: ADR-4 is still proposed")
}
