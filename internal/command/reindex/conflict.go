package reindex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/records/source"
)

// resolveConflicts keeps the rows of both sides of each conflict, one for each record.
// It works from the last, so that a position in a message is that of the file on disk.
func (m *Mender) resolveConflicts() error {
	for i := range slices.Backward(m.Conflicts) {
		conflict := m.Conflicts[i]
		if m.Table.Start <= conflict.Start && conflict.End <= m.Table.End {
			continue // the whole table will be written again
		}
		rows, ok := m.rowsOf(conflict)
		if !ok {
			return fmt.Errorf("%s: this conflict is about more than rows of records; resolve it by hand",
				m.Pos(conflict.Start))
		}
		var merged strings.Builder
		for _, row := range m.merge(rows) {
			merged.WriteString(m.Text[row.Start:row.End] + "\n")
		}
		m.replace(conflict.Span, merged.String())
	}
	return nil
}

// rowsOf returns the rows on both sides of a conflict. It reports false if there is anything else.
func (m *Mender) rowsOf(conflict index.Conflict) ([]catalog.Row, bool) {
	var rows []catalog.Row
	for _, side := range conflict.Sides {
		done := side.Start
		for _, row := range m.Rows {
			if !catalog.Holds(source.Span{Start: done, End: side.End}, row.Start) {
				continue
			}
			if strings.TrimSpace(m.Text[done:row.Start]) != "" {
				return nil, false
			}
			rows = append(rows, row)
			done = min(row.End, side.End)
		}
		if strings.TrimSpace(m.Text[done:side.End]) != "" {
			return nil, false
		}
	}
	return rows, conflict.Sides != nil
}

// merge keeps one row for each record, in the order of their list. Of two, it prefers one with the true status.
func (m *Mender) merge(rows []catalog.Row) []catalog.Row {
	var kept []catalog.Row
	for _, row := range rows {
		i := slices.IndexFunc(kept, isOf(row.Record))
		if i < 0 {
			kept = append(kept, row)
			continue
		}
		dropped := row
		if !givesStanding(kept[i]) && givesStanding(row) {
			kept[i], dropped = row, kept[i]
		}
		if m.withoutStatus(dropped) != m.withoutStatus(kept[i]) {
			const format = "the two sides of a conflict differ about %s, and this row was dropped: %s"
			m.Notes = append(m.Notes, fmt.Sprintf(format, row.Record, m.Text[dropped.Start:dropped.End]))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	above := slices.DeleteFunc(slices.Clone(m.Rows), func(row catalog.Row) bool { return row.Start >= rows[0].Start })
	below := slices.DeleteFunc(slices.Clone(m.Rows), func(row catalog.Row) bool {
		return row.Start <= rows[len(rows)-1].Start
	})
	direction := m.direction(slices.Concat(above, kept[:1], below))
	rank := m.ranks()
	slices.SortStableFunc(kept, func(a, b catalog.Row) int { return direction * (rank[a.Record] - rank[b.Record]) })
	return kept
}

// withoutStatus returns the words of a row, but for its status.
func (m *Mender) withoutStatus(row catalog.Row) string {
	text := m.Text[row.Start:row.End]
	if cell := row.StatusCell; cell.Text != "" {
		text = m.Text[row.Start:cell.Start] + m.Text[cell.End():row.End]
	}
	return printable.OneLine(text)
}
