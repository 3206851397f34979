package cite

import (
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records/source"
)

func TestResolve(t *testing.T) {
	const record = "# A choice\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do so.\n"
	r := newRepository(t, map[string]string{
		"docs/adr/0000-template.md":             "# Title\n",
		"docs/adr/ADR-006-cache.md":             record,
		"docs/adr/DR-006-queue.md":              record,
		"docs/adr/ADR-410-1-reads.md":           record,
		"docs/adr/ADR-410-2-writes.md":          record,
		"archive/v1/docs/adr/0006-files.md":     record,
		"archive/v1/docs/adr/0007-old-locks.md": record,
	})
	for _, test := range []struct{ file, text, want string }{
		{"a.go", "// ADR-006", "ADR-006"},
		{"a.go", "// DR-006", "DR-006"},
		{"a.go", "// docs/adr/DR-006-queue.md", "DR-006"},
		{"a.go", "// ADR-410-2", "ADR-410-2"},
		{"a.go", "// ADR-410", "ADR-410-1 ADR-410-2"},
		{"a.go", "// ADR-7", "missing"},
		{"archive/v1/a.go", "// ADR-8", "missing"},

		{"a.go", "// docs/adr/RFC-006-queue.md", ""},
		{"a.go", "// Start from ADR-0000.", ""},
		{"archive/v1/a.go", "// ADR-6, ADR-7", ""},
	} {
		var got []string
		for _, c := range readText(r, test.file, test.text).Citations {
			if !c.resolves() {
				got = append(got, "missing")
			}
			for _, cited := range c.Records {
				got = append(got, cited.ID)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: %q cites %q, want %q", test.file, test.text, got, test.want)
		}
	}
}

func TestUnreadableTestDataIsNoLoss(t *testing.T) {
	skipped := []source.Skip{{Path: "src/test/resources/wide.bib"}, {Path: "tests/cart.py"}, {Path: "data/wide.bib"}}
	if got := newShop(t).Relevant(skipped); !slices.Equal(got, skipped[1:]) {
		t.Errorf("got %v, want %v", got, skipped[1:])
	}
}
