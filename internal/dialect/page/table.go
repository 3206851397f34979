package page

import (
	"strings"

	"github.com/adrvet/adrvet/records/outline"
)

// rowsFrom returns the rows of the table at an offset, or nil.
func (p *Page) rowsFrom(offset int) []*outline.Block {
	if row := p.At(offset); row.Is(outline.Row) {
		return row.Parent.Children
	}
	return nil
}

// tableLabels reads a table with a label in each row, or in each column.
func tableLabels(rows []*outline.Block) []Label {
	var labels []Label
	add := func(name, value outline.Line) {
		if text := strings.Trim(outline.Plain(name.Text), "*_: "); text != "" {
			labels = append(labels, Label{Name: text, Start: name.Start, Value: value.Span()})
		}
	}
	if hasOneDataRow := len(rows) == 2 && rows[0].Header; hasOneDataRow {
		names, values := rows[0].Cells(), rows[1].Cells()
		if len(names) == len(values) && namesColumns(names) {
			for i, name := range names {
				add(name, values[i])
			}
			return labels
		}
	}
	for _, row := range rows {
		if cells := row.Cells(); len(cells) >= 2 {
			add(cells[0], cells[1])
		}
	}
	return labels
}

// With two columns, "| Status | Date |" is a header and "| Status | Accepted |" is not.
func namesColumns(header []outline.Line) bool {
	if len(header) != 2 {
		return true
	}
	second := outline.Slug(header[1].Text)
	return second == "status" || second == "date"
}
