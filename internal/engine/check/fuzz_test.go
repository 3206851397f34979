package check_test

import (
	"strings"
	"testing"
)

const allPolicies = `lint: {baseline: known.json}
policy:
  enforcement: {}
  alternatives: {all: true}
  fields: {Kind: {values: [A]}}
  dispositions: {file: rows.yaml, archive: docs/_archive}
`

// namedChecks makes the enforcement rule read the Makefile and both test files.
const namedChecks = "- make:test\n- pytest:test_a.py::A::b\n- gotest:.::TestA\n"

// fuzzed has a file for each reader.
var fuzzed = []string{
	"docs/adr/ADR-1-x.md", "docs/adr/ADR-2-x.toml", "docs/adr/README.md", "docs/_archive/ADR-1-x.md",
	"rows.yaml", "known.json", "Makefile", "test_a.py", "a_test.go",
}

// FuzzCheck gives the same bytes to every reader that a rule has, with every
// policy on. Each finding must point into its file.
func FuzzCheck(f *testing.F) {
	f.Add("# 1. X\n\nStatus: Accepted for D1; D2 proposed\n**Enforcement:** enforced\n**Enforced by:**\n" +
		namedChecks + "\n## Considered Options\n\n- A (rejected)\n")
	f.Add("[govctl]\nstatus = 'accepted'\n[[content.alternatives]]\ntext = 'A'\nstatus = 'rejected'\n")
	f.Add("- {v0: '0001', disposition: merged-into, target: [ADR-1]}\n")
	f.Add(`{"adrvet_baseline": 1, "findings": [{"path": "a", "rule": "links", "count": 1}]}`)
	f.Add("X := a\ninclude *.mk\ntest: $(X)\n\tgit add .\n")
	f.Add("class A(B):\n    '''doc'''\n    def b(self): pass\n")
	f.Add("| ADR | Status |\n|---|---|\n| [1](ADR-1-x.md) | Accepted |\n")
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string]string{
			"adr.yaml":            allPolicies,
			"docs/adr/ADR-3-x.md": "Status: Accepted\nEnforcement: enforced\nEnforced by:\n" + namedChecks,
		}
		for _, name := range fuzzed {
			files[name] = text
		}
		res, err := checkInMemory(files)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range res.Findings {
			in := files[found.Pos.Filename]
			if found.Pos.Line < 1 || found.Pos.Line > strings.Count(in, "\n")+strings.Count(in, "\r")+1 {
				t.Errorf("%s: %s: no such line", found.Pos, found.Message)
			}
		}
	})
}
