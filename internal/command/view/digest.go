package view

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/base/printable"
)

// A Digest is some records, for a reader who must choose which of them to open.
type Digest List

// Write writes each record's standing, path and decision.
func (d Digest) Write(p *Page) {
	for _, row := range d {
		rows := [][]string{{"record", p.path(row.Path)}}
		if says := gist(row.record); says != "" {
			rows = append(rows, []string{"says", says})
		}
		p.section(fmt.Sprintf("%s  %s (%s)", row.ID, printable.OneLine(row.Title), row.standingText()), rows)
	}
}
