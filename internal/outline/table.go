package outline

import (
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// Cells splits a table row. It returns nil for any other line.
func Cells(line Line) []Line {
	if !strings.Contains(line.Text, "|") {
		return nil
	}
	var cells []Line
	start := 0
	for i := 0; i <= len(line.Text); i++ {
		atEnd := i == len(line.Text)
		if !atEnd && !isCellBar(line.Text, i) {
			continue
		}
		rest := strings.TrimLeft(line.Text[start:i], " \t")
		betweenBars := start > 0 && !atEnd
		if rest != "" || betweenBars {
			cells = append(cells, Line{Start: line.Start + i - len(rest), Text: strings.TrimRight(rest, " \t")})
		}
		start = i + 1
	}
	return cells
}

// isCellBar reports whether row[i] is a "|" with no backslash before it.
func isCellBar(row string, i int) bool { return row[i] == '|' && !strings.HasSuffix(row[:i], `\`) }

// IsDivider reports whether a row is the one that follows a table's header.
func IsDivider(row []Line) bool {
	return len(row) > 0 && row[0].Text != "" && strings.Trim(row[0].Text, ":-") == ""
}

// tableAt returns the rows of the table that lines open with.
func tableAt(lines []Line) [][]Line {
	var rows [][]Line
	for _, line := range lines {
		content, _ := Content(line)
		if !strings.HasPrefix(content.Text, "|") {
			break
		}
		rows = append(rows, Cells(content))
	}
	return rows
}

// tableLabels reads a table with a label in each row, or in each column.
func tableLabels(rows [][]Line) []Label {
	var labels []Label
	add := func(name, value Line) {
		if text := strings.Trim(Plain(name.Text), "*_: "); text != "" {
			span := source.Span{Start: value.Start, End: value.End()}
			labels = append(labels, Label{Name: text, Start: name.Start, Value: span})
		}
	}
	hasOneDataRow := len(rows) == 3 && IsDivider(rows[1]) && len(rows[0]) == len(rows[2])
	if hasOneDataRow && namesColumns(rows[0]) {
		for i, name := range rows[0] {
			add(name, rows[2][i])
		}
		return labels
	}
	for _, row := range rows {
		if len(row) >= 2 && !IsDivider(row) {
			add(row[0], row[1])
		}
	}
	return labels
}

// With two columns, "| Status | Date |" is a header and "| Status | Accepted |" is not.
func namesColumns(header []Line) bool {
	if len(header) != 2 {
		return true
	}
	second := Slug(header[1].Text)
	return second == "status" || second == "date"
}
