package scan

import (
	"slices"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// FuzzScan requires that what the scanner finds is really there, in any language.
func FuzzScan(f *testing.F) {
	f.Add("// ADR-0056/0057, ADRs 1 and 2, ORG-ADR-Team-7#a, @ADR(12) D2\nx := `ADR 3` /* docs/adr/0007-x.md */\n")
	f.Add("[ADR 083][a] [b](../adr/0001-a%20b.md#c)\n\n[a]: https://example.com/adr-083\n```\nADR-1\n```\n")
	f.Add("'''ADR-1'''\n# adrvet:ignore links, index why\ncat <<END\nadr-cite-ignore\nEND\n#[cfg(test)]\nmod t {\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.go", "test_a.py", "a.md", "a.rs", "a.sh", "Dockerfile"} {
			file := New(source.Decode(name, []byte(text)))
			for _, id := range file.IDs() {
				passage := file.Passage(id.Start)
				written := records.Number(file.Text[id.Digits.Start:id.Digits.End])
				inPassage := passage.Start <= id.Start && id.Start <= passage.End
				if written != id.Number || !inPassage {
					t.Errorf("%s: %+v, in the passage %v", name, id, passage)
				}
			}
			for _, p := range file.Paths() {
				if file.Text[p.Start:p.End] == "" {
					t.Errorf("%s: empty path %+v", name, p)
				}
			}
			for _, w := range file.Waivers() {
				if w.Line != 0 && w.Line < w.Pos.Line {
					t.Errorf("%s: %+v excuses an earlier line", name, w)
				}
			}
		}
	})
}

// FuzzMarks compares the word-at-a-time search with the obvious one.
func FuzzMarks(f *testing.F) {
	f.Add("a padre, a quadrant, a cmd, 3-x.md and at last an ADR-5")
	f.Add("adr5")
	f.Add("0123456.mdadr-Adr")
	f.Fuzz(func(t *testing.T, text string) {
		var want []int
		for i := range len(text) - 2 {
			if isMark(text, i) {
				want = append(want, i)
			}
		}
		var got []int
		for at := nextMark(text, 0); at >= 0; at = nextMark(text, at+1) {
			got = append(got, at)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has marks at %v, want %v", text, got, want)
		}
	})
}
