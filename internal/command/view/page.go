// Package view works out what the reading commands show. Each view is a value
// that encodes as JSON, and writes itself to a [Page] for a person.
package view

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A Page is text for a terminal. Whatever is written to it stays text.
type Page struct {
	Root, Dir string // paths are shown from Dir

	out strings.Builder
}

func (p *Page) String() string { return p.out.String() }

// Linef writes one line.
func (p *Page) Linef(format string, args ...any) {
	line := harmless(fmt.Sprintf(format, args...))
	p.out.WriteString(strings.TrimRight(line, " ") + "\n")
}

// harmless keeps text from commanding a terminal, or a CI runner, which obeys a line such as "::error::x".
func harmless(text string) string {
	text = printable.Text(text)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1)
	}
	return text
}

// Table writes rows in columns, and leaves out a column that is empty below the header.
func (p *Page) Table(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	kept := make([][]string, len(rows)+1)
	for column, name := range header {
		hasText := slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" })
		if !hasText {
			continue
		}
		kept[0] = append(kept[0], name)
		for i, row := range rows {
			kept[i+1] = append(kept[i+1], row[column])
		}
	}
	p.columns("", kept)
}

// columns writes rows with their cells aligned.
func (p *Page) columns(indent string, rows [][]string) {
	const (
		widest = 60 // one long cell does not push every row aside
		gutter = 2
	)
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			isLast := i == len(row)-1
			if n := Width(harmless(cell)); n <= widest && !isLast {
				widths[i] = max(widths[i], n)
			}
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			padding := max(0, widths[i]-Width(harmless(cell)))
			line += harmless(cell) + strings.Repeat(" ", padding+gutter)
		}
		p.Linef("%s", line)
	}
}

// oneColumn makes a row of each line.
func oneColumn(lines []string) (rows [][]string) {
	for _, line := range lines {
		rows = append(rows, []string{line})
	}
	return rows
}

// labelledRows makes a row of each line, with the label on the first alone.
func labelledRows(label string, lines []string) [][]string {
	if len(lines) == 0 {
		return [][]string{{label, ""}}
	}
	rows := [][]string{{label, lines[0]}}
	for _, line := range lines[1:] {
		rows = append(rows, []string{"", line})
	}
	return rows
}

// section writes a title and its indented rows, if there are any.
func (p *Page) section(title string, rows [][]string) {
	if len(rows) > 0 {
		p.gap()
		p.Linef("%s", title)
		p.columns("  ", rows)
	}
}

func (p *Page) gap() {
	if p.out.Len() > 0 {
		p.Linef("")
	}
}

// path returns a path from the root as it is seen from Dir.
func (p *Page) path(name string) string {
	return filepath.FromSlash(tree.SeenFrom(p.Dir, p.Root, name))
}
