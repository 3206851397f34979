package reindex

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// boatLog has an accepted record, a rejected one, and one that the first supersedes.
func boatLog() *records.Log {
	files := map[string]string{
		"adr/0001-ropes.md": "# 1. Ropes\n\nStatus: Accepted\n",
		"adr/0002-knots.md": "# 2. Knots\n\nStatus: Rejected\nDate: 2026-01-02\n",
		"adr/0003-sails.md": "# 3. Sails\n\nStatus: Superseded by ADR-1\n",
	}
	read := func(path string, _ int64) (*source.File, error) {
		if text, ok := files[path]; ok {
			return source.Decode(path, []byte(text)), nil
		}
		return nil, fs.ErrNotExist
	}
	listing := source.Listing{Files: slices.Sorted(maps.Keys(files))}
	return records.Discover(records.Source{Listing: listing, Read: read}).Logs[0]
}

func menderOf(log *records.Log, page string) *Mender {
	return &Mender{Page: catalog.Read(log, source.Decode("adr/README.md", []byte(page)))}
}

func TestAddCopiesTheFormOfARow(t *testing.T) {
	const header = "| No | Title | Status | Date |\n|-|-|-|-|\n"
	log := boatLog()
	for page, want := range map[string]string{
		"* [1. Ropes](./0001-ropes.md)":                 "* [2. Knots](./0002-knots.md)",
		"1. [Ropes](0001-ropes.md) (Accepted)":          "2. [Knots](0002-knots.md) (Rejected)",
		"- **[ADR 001](0001-ropes)**: Ropes, for now":   "- **[ADR 002](0002-knots)**: Knots",
		"- **[Ropes](0001-ropes.md)** - why we use any": "- **[Knots](0002-knots.md)**",
		"- ADR-0001: [Ropes](0001-ropes.md)":            "- ADR-0002: [Knots](0002-knots.md)",
		"- [ADR-1][one] Ropes":                          "- [ADR-2](0002-knots.md) Knots",
		"- **ADR-1** Ropes":                             "- **ADR-2** Knots",
		"- [0001-ropes.md](0001-ropes.md)":              "- [0002-knots.md](0002-knots.md)",

		header + "| 1 | Ropes | `accepted` (May) | May |": "| 2 | Knots | `rejected` | 2026-01-02 |",
		header + "| 001 | Ropes | ✅ Accepted | - |":       "| 002 | Knots | Rejected | 2026-01-02 |",
		"| ADR | Title | Status |\n|-|-|-|":               "| [ADR-0002](0002-knots.md) | Knots | Rejected |",
	} {
		m := menderOf(log, page+"\n")
		if err := m.Add(log.Records[1]); err != nil || m.Text != page+"\n"+want+"\n" {
			t.Errorf("%q became %q, with error %v; want the row %q", page, m.Text, err, want)
		}
	}
}

func TestMendCorrectsAStatus(t *testing.T) {
	const header = "| ADR   | Status     |\n|-------|------------|\n"
	log := boatLog()
	for page, want := range map[string]string{
		header + "| ADR-2 | PROPOSED   |\n":            header + "| ADR-2 | REJECTED   |\n",
		"- [Ropes](0001-ropes.md) (superseded by 3)\n": "- [Ropes](0001-ropes.md) (accepted)\n",
		"## Deprecated\n\n- ADR-3\n":                   "## Deprecated\n\n- ADR-3\n",

		"## Accepted (1)\n\n" + header + "| ADR-2 | Accepted   |\n\n## Rejected\n\n" + header: "## Accepted (1)\n\n" +
			header + "\n## Rejected\n\n" + header + "| ADR-2 | Rejected   |\n",
	} {
		m := menderOf(log, page)
		if err := m.Mend(); err != nil || m.Text != want {
			t.Errorf("%q became %q, with error %v; want %q", page, m.Text, err, want)
		}
	}
}
