package index

import (
	"testing"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records/outline"
)

func TestRows(t *testing.T) {
	for _, test := range []struct {
		page   string
		number string // of the last row
		status lexicon.Status
	}{
		{"- [X](0007-x.md) - Accepted", "", lexicon.Accepted},
		{"- [X](0007-x.md) - Accepted payments", "", ""},
		{"- [X](0007-x.md) - Accepted\n  payments", "", ""},
		{"- [X](0007-x.md) - Accepted\n  A summary.", "", lexicon.Accepted},
		{"## Rejected records\n- ADR-7", "", lexicon.Rejected},
		{"## Current records\n- ADR-7", "", ""},
		{"## Review process\n- ADR-7", "", ""},
		{"| No | Title | Status |\n|-|-|-|\n| 7 | X | Draft |", "7", lexicon.Proposed},
		{"| No | Task | Status |\n|-|-|-|\n| 7 | X | Draft |", "", lexicon.Proposed},
		{"| No | Title | Decision | Status |\n|-|-|-|-|\n| 7 | X | Accepted | Pending |", "7", lexicon.Accepted},
		{"| No | Title | Decision | Status |\n|-|-|-|-|\n| 7 | X | Active replicas | Draft |", "7", lexicon.Proposed},
		{"| 007 | X |", "7", ""},
	} {
		rows := Read(outline.Read("a.md", test.page), lexicon.Lexicon{}).Rows
		if last := rows[len(rows)-1]; last.Number != test.number || last.Status != test.status {
			t.Errorf("%q ends with %+v, want %q and %q", test.page, last, test.number, test.status)
		}
	}
}

func TestCell(t *testing.T) {
	for _, test := range []struct {
		cell         Cell
		link, number string
	}{
		{"7. [X](0007%20x.md#top)", "0007 x.md", ""},
		{"**ADR-007** X", "", "7"},
		{"For the reasons given in [ADR-7](0007-x.md)", "", ""},
	} {
		link, _ := test.cell.Link()
		ref, _ := test.cell.ID()
		if link != test.link || ref.Number != test.number {
			t.Errorf("%q links to %q and names %q", test.cell, link, ref.Number)
		}
	}
}
