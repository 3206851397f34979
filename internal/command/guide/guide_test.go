package guide

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func TestGuideFitsTheLog(t *testing.T) {
	const record = "# Use Go\n\nStatus: Accepted\n"
	const config = "contract: adr/v1\ncapabilities:\n  billing: Takes <b>money</b>\n"
	for _, c := range []struct {
		name       string
		files      map[string]string
		has, lacks string
	}{
		{
			name:  "numbered",
			files: map[string]string{"docs/adr/0007-use-go.md": record},
			has:   "Cite a record as `ADR-N`",
			lacks: "### Kinds",
		},
		{
			name:  "named by date",
			files: map[string]string{"docs/adr/2024-05-01-use-go.md": record},
			has:   "Cite a record by its path",
			lacks: "ADR-N",
		},
		{
			name:  "adr/v1",
			files: map[string]string{"docs/adr/0007-use-go.md": record, "docs/adr/adr.yaml": config},
			has:   "`Takes <b>money</b>`",
			lacks: "This is a plain log",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			repo := records.Discover(records.Source{
				Listing: source.Listing{Files: slices.Sorted(maps.Keys(c.files))},
				Read: func(path string, _ int64) (*source.File, error) {
					return source.Decode(path, []byte(c.files[path])), nil
				},
			})
			g, err := For(repo.Logs)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(g.Text, c.has) || strings.Contains(g.Text, c.lacks) {
				t.Errorf("want %q and not %q in:\n%s", c.has, c.lacks, g.Text)
			}
		})
	}
}
