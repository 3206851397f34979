package contract_test

import (
	"strings"
	"testing"

	"github.com/adrvet/adrvet/contract"
)

func TestExclude(t *testing.T) {
	c := contract.Parse("adr.yaml", []byte(`cite: {exclude: [scripts/examples, "docs/*.txt", "**/gen"]}`))
	for path, want := range map[string]bool{
		"scripts/examples/a.sh": true, "scripts/examples": true, "docs/deep/a.txt": true,
		"gen/a.go": true, "a/gen/b.go": true,
		"scripts/examples2/a.sh": false, "docs/a.md": false, "agen/b.go": false,
	} {
		if c.Cite.Excludes(path) != want {
			t.Errorf("Excludes(%q) = %t", path, !want)
		}
	}
}

// FuzzParse requires a usable Config of any bytes, and a place in the file for each problem.
func FuzzParse(f *testing.F) {
	f.Add("contract: adr/v1\nkinds:\n  note: {verb: forbidden, edges: {follows: note}, mutable_after_accept: [status]}\n")
	f.Add("surfaces: {cli: {pattern: '--{name}'}}\n" +
		"domains: {a: {range: [1, 9], folder: a}}\nlint: {rules: {links: off}}\n")
	f.Add("a: &a [x, x]\nb: {<<: *a}\npolicy: {fields: {Kind: {values: [A], required_when: {B: c}}}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		c := contract.Parse("adr.yaml", []byte(text))
		if len(c.Kinds) == 0 || c.Contract.Text == "" && len(c.Problems) == 0 {
			t.Errorf("%d kinds, the contract %q, and no problem", len(c.Kinds), c.Contract.Text)
		}
		for _, p := range c.Problems {
			if p.Pos.Line < 1 || p.Pos.Line > strings.Count(text, "\n")+strings.Count(text, "\r")+1 {
				t.Errorf("%s: %s: no such line", p.Pos, p.Message)
			}
		}
	})
}
