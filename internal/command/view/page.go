// Package view works out what the reading commands show. Each view is a value
// that encodes as JSON, and writes itself to a [Page] for a person.
package view

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/width"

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
	p.out.WriteString(strings.TrimRight(inert(fmt.Sprintf(format, args...)), " ") + "\n")
}

func inert(text string) string {
	if text = printable.Text(text); strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1) // or a CI runner would take the line for a command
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
		if !used(rows, column) {
			continue
		}
		kept[0] = append(kept[0], name)
		for i, row := range rows {
			kept[i+1] = append(kept[i+1], row[column])
		}
	}
	p.columns("", kept)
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

func (p *Page) columns(indent string, rows [][]string) {
	const widest = 60 // one long cell does not push every row aside
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if n := cells(cell); n <= widest && i < len(row)-1 {
				widths[i] = max(widths[i], n)
			}
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += inert(cell) + strings.Repeat(" ", max(0, widths[i]-cells(cell))+2)
		}
		p.Linef("%s", line)
	}
}

func used(rows [][]string, column int) bool {
	for _, row := range rows {
		if row[column] != "" {
			return true
		}
	}
	return false
}

// cells returns how wide text is on a terminal.
func cells(text string) int {
	n := 0
	for _, r := range inert(text) {
		if n++; width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// path returns a path from the root as it is seen from Dir.
func (p *Page) path(name string) string {
	return filepath.FromSlash(tree.Relative(p.Dir, filepath.Join(p.Root, name)))
}

// list is a slice that encodes as [] when it is empty, so that jq can always iterate over it.
func list[T any](items []T) []T { return append([]T{}, items...) }
