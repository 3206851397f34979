package records_test

import (
	"strings"
	"testing"
)

// FuzzRead gives any bytes to each reader. Positions must stay inside the file,
// and line ends must make no difference.
func FuzzRead(f *testing.F) {
	for _, seed := range statuses {
		f.Add(seed.text)
	}
	f.Add("---\ncontract: adr/v1\nkind: decision\nverb: cut\nvia: PR #612\n" +
		"basis: [precedent: ADR-2]\namends: ADR-3#a\n---\n## Summary\n")
	f.Add("[govctl]\nstatus = 'accepted'\n[[content.alternatives]]\ntext = \"\"\"a\nb\"\"\"\n")
	f.Add("\xff\xfe#\x00 \x00X\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"0001-x.md", "ADR-1-x.toml"} {
			r := readOne(name, text, "contract: adr/v1")
			offsets := []int{r.Body.Start, r.Body.End, r.Heading.Pos.Offset}
			for _, field := range r.Fields {
				offsets = append(offsets, field.Pos.Offset, field.Value.Pos.Offset)
			}
			for _, e := range r.Edges {
				offsets = append(offsets, e.Pos.Offset)
			}
			for _, h := range r.Headings() {
				offsets = append(offsets, h.Start, h.Body, h.End)
			}
			for _, cut := range r.Truncations() {
				offsets = append(offsets, cut.Span.Start, cut.Span.End)
			}
			if s := r.Summary(); s != nil {
				offsets = append(offsets, s.Start)
			}
			for _, offset := range offsets {
				if offset < 0 || offset > len(r.File.Text) {
					t.Errorf("%s: offset %d is outside %d bytes", name, offset, len(r.File.Text))
				}
			}
			if r.File.Text == text && !strings.Contains(text, "\r") {
				again := readOne(name, strings.ReplaceAll(text, "\n", "\r\n"), "contract: adr/v1")
				if describe(again) != describe(r) || again.Title != r.Title {
					t.Errorf("%s: with CRLF it is %q, not %q", name, describe(again), describe(r))
				}
			}
		}
	})
}
