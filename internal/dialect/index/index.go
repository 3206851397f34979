// Package index reads a page that lists the records of a log.
package index

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Row is a list item or a table row, which may stand for a record.
type Row struct {
	Cells  []Cell         // its first two; a list item is one cell
	Number string         // the bare number that opens a table row, unless that only counts the rows
	Status lexicon.Status // from its column or its heading; "" if the page gives none
	Offset int            // of its status cell, or else of the row
}

// A Cell is the text of a cell that may name a record.
type Cell string

// columns is what the header of a table says.
type columns struct {
	status   int // -1 if there is none
	hasTitle bool
}

// Rows reads the list items and table rows of a page.
func Rows(text string, words lexicon.Lexicon) []Row {
	var rows []Row
	var underHeading lexicon.Status
	table := columns{status: -1}
	lines := markdown.Prose(text, 0)
	for i, line := range lines {
		if level, heading := markdown.HeadingAt(lines, i); level > 0 {
			underHeading = headingStatus(heading.Text, words)
			continue
		}
		content, bulleted := markdown.Content(line)
		cells := markdown.Cells(content)
		if markdown.IsDivider(cells) && i > 0 {
			table = readHeader(lines[i-1], words)
		}
		row := Row{Status: underHeading, Offset: content.Start}
		switch {
		case bulleted:
			row.Cells = []Cell{Cell(content.Text)}
			row.Status = cmp.Or(underHeading, statusAfterLink(content.Text, words))
		case len(cells) > 0:
			row.readCells(cells, table, words)
		default:
			continue
		}
		rows = append(rows, row)
	}
	return rows
}

func readHeader(header markdown.Line, words lexicon.Lexicon) columns {
	var keys []string
	for _, cell := range markdown.Cells(header) {
		keys = append(keys, words.Key(cell.Text))
	}
	return columns{
		status:   slices.IndexFunc(keys, func(key string) bool { return key == "status" || key == "state" }),
		hasTitle: slices.Contains(keys, "title"),
	}
}

func (row *Row) readCells(cells []markdown.Line, table columns, words lexicon.Lexicon) {
	for _, cell := range cells[:min(len(cells), 2)] {
		row.Cells = append(row.Cells, Cell(cell.Text))
	}
	hasStatus := table.status >= 0
	row.Number = bareNumber(cells[0].Text, hasStatus && table.hasTitle)
	if hasStatus && table.status < len(cells) {
		row.Status, _, _ = words.Status(cells[table.status].Text)
		row.Offset = cells[table.status].Start
	}
}

// statusAfterLink reads the status of "[Use a queue](0007-queue.md) - Accepted", where it is all that follows.
func statusAfterLink(item string, words lexicon.Lexicon) lexicon.Status {
	_, rest, _ := strings.Cut(item, ".md)")
	status, _, end := words.Status(rest)
	if markdown.Slug(rest[end:]) != "" {
		return ""
	}
	return status
}

// headingStatus reads "Accepted" and "Accepted records", but not "Review process" or "Current records".
func headingStatus(heading string, words lexicon.Lexicon) lexicon.Status {
	status, start, end := words.Status(heading)
	word := strings.ToLower(heading[start:end])
	onlyMeansNotArchived := word == "current" || word == "active"
	isAboutRecords := slices.Contains([]string{"", "adrs", "records", "decisions"}, markdown.Slug(heading[end:]))
	if onlyMeansNotArchived || !isAboutRecords {
		return ""
	}
	return status
}

var (
	linkTarget    = pattern.New(`\]\(<?(?P<target>[^)>#]+)`)
	leadingID     = pattern.New(`^\W{0,4}` + naming.ID + `\b`)
	leadingNumber = pattern.New(`^\W{0,4}(?P<digits>` + naming.Digits + `)\b`)
)

// Link returns the target of a link that begins early in the cell, as in "7. [Use X](0007-x.md)".
func (c Cell) Link() (target string, ok bool) {
	const reach = 16
	m, ok := linkTarget.Find(string(c))
	if !ok || !strings.Contains(string(c[:min(len(c), reach)]), "[") {
		return "", false
	}
	target, _ = url.PathUnescape(m.Group("target"))
	return target, true
}

// ID returns the id that the cell opens with, as in "**ADR-7** Use X".
func (c Cell) ID() (naming.Ref, bool) {
	m, ok := leadingID.Find(string(c))
	return naming.RefOf(m), ok
}

// bareNumber returns the number that opens a cell. Unless the table is sure to
// be an index, a 7 that is neither padded nor linked only counts the rows.
func bareNumber(cell string, sure bool) string {
	m, ok := leadingNumber.Find(cell)
	if !ok || strings.Contains(cell, "://") {
		return ""
	}
	digits := m.Group("digits")
	padded := digits[0] == '0'
	linked := strings.Contains(cell, "[")
	if !sure && !padded && !linked {
		return ""
	}
	return naming.Number(digits)
}
