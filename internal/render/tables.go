package render

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/outline"
)

// A row is the text of each cell.
type row struct {
	cells  []string
	header bool
}

// tableAt returns the table that some blocks open with, and how many of them it takes.
func (w *writer) tableAt(list []*outline.Block) (rows []row, length int) {
	switch first := list[0]; {
	case w.isTableFence(first):
		return w.asciidocTable(list)
	case w.page.Format == outline.RST && isBorder(first):
		return gridTable(list)
	case first.Kind == outline.Table:
		return rowsOf(first), 1
	}
	return nil, 0
}

func rowsOf(table *outline.Block) (rows []row) {
	for _, b := range table.Children {
		r := row{header: b.Header}
		for _, cell := range b.Cells() {
			r.cells = append(r.cells, strings.ReplaceAll(cell.Text, `\|`, "|"))
		}
		rows = append(rows, r)
	}
	return rows
}

func (w *writer) isTableFence(b *outline.Block) bool {
	return w.page.Format == outline.Asciidoc && b.Kind == outline.Rule && strings.HasPrefix(w.opening(b), "|===")
}

// asciidocTable reads the cells between two fences. Those before the first blank line count the columns.
func (w *writer) asciidocTable(list []*outline.Block) (rows []row, length int) {
	inside := slices.IndexFunc(list[1:], w.isTableFence)
	if inside <= 0 || list[1].Kind != outline.Table {
		return nil, 0
	}
	var cells [][]string // a cell may run over several blocks
	for b := range outline.Walk(list[1 : 1+inside]) {
		if b.Kind == outline.Table {
			for _, r := range rowsOf(b) {
				cells = slices.AppendSeq(cells, slices.Chunk(r.cells, 1))
			}
		} else if b.Kind != outline.Row && len(cells) > 0 {
			cells[len(cells)-1] = append(cells[len(cells)-1], b.Text())
		}
	}
	first := rowsOf(list[1])
	columns := len(first[0].cells)
	if columns <= 1 {
		columns = len(first)
	}
	for cells := range slices.Chunk(joined(cells), columns) {
		rows = append(rows, row{cells: cells, header: rows == nil && len(first) == 1})
	}
	return rows, inside + 2
}

// isBorder reports whether a block is a line such as "+-----+---+".
func isBorder(b *outline.Block) bool {
	return b.Kind == outline.Paragraph && strings.HasPrefix(b.Text(), "+") && strings.Trim(b.Text(), "+-=") == ""
}

// gridTable reads a table of reStructuredText, in which the lines between two borders are one row.
func gridTable(list []*outline.Block) (rows []row, length int) {
	for length = 1; length+1 < len(list) && list[length].Kind == outline.Table && isBorder(list[length+1]); length += 2 {
		lines := rowsOf(list[length])
		cells := make([][]string, len(lines[0].cells))
		for _, line := range lines {
			for i := range min(len(line.cells), len(cells)) {
				cells[i] = append(cells[i], line.cells[i])
			}
		}
		rows = append(rows, row{cells: joined(cells), header: strings.Contains(list[length+1].Text(), "=")})
	}
	return rows, length
}

func joined(cells [][]string) (texts []string) {
	for _, parts := range cells {
		texts = append(texts, strings.Join(parts, " "))
	}
	return texts
}

func (w *writer) table(rows []row) {
	w.out.WriteString("<table>")
	for _, r := range rows {
		tag := "td"
		if r.header {
			tag = "th"
		}
		w.out.WriteString("<tr>")
		for _, cell := range r.cells {
			w.element(tag, cell)
		}
		w.out.WriteString("</tr>")
	}
	w.out.WriteString("</table>\n")
}
