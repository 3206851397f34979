// Package index reads a page that lists the records of a log.
package index

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Row is a list item or a table row, which may stand for a record.
type Row struct {
	source.Span                // its lines, without the last line end
	Cells       []outline.Line // a list item is one cell, which is its first line
	Group       *Group
	Number      string         // the bare number that opens a table row, unless that only counts the rows
	Status      lexicon.Status // its own, or its heading's; "" if the page gives none
	StatusCell  outline.Line   // the text that gives its own status
	Offset      int            // of its status cell, or else of the row
}

// A Cell is the text of a cell that may name a record.
type Cell string

// A Section is a heading and the text down to the next one.
type Section struct {
	source.Span
	Heading outline.Line
	Level   int            // 0 for the text above the first heading
	Status  lexicon.Status // that the heading gives to the rows below it
}

// A Group is one table or one list.
type Group struct {
	Section *Section
	LeadIn  string      // the last line of prose above it, within its section
	Columns []string    // of a table, as keys such as "status"; nil for a list
	Header  source.Span // of a table, with the divider
}

// StatusColumn returns the index of the column of statuses, or -1.
func (g *Group) StatusColumn() int {
	return slices.IndexFunc(g.Columns, func(key string) bool { return key == "status" || key == "state" })
}

// A Page is the tables and lists of a page.
type Page struct {
	Sections []*Section
	Tables   []*Group
	Rows     []Row
}

// Read reads the list items and table rows of a page.
func Read(page *outline.Page, words lexicon.Lexicon) Page {
	page = withoutConflictMarks(page)
	r := reader{text: page.Text, words: words}
	r.readSection(page.Preamble())
	r.Sections[0].Start = 0 // with any frontmatter
	for _, s := range page.Sections {
		r.readSection(s)
	}
	return r.Page
}

type reader struct {
	Page
	text  string
	words lexicon.Lexicon
}

func (r *reader) readSection(s *outline.Section) {
	section := &Section{
		Span:    source.Span{Start: s.Start, End: s.Own().End},
		Heading: s.Title,
		Level:   s.Level,
		Status:  headingStatus(s.Title.Text, r.words),
	}
	r.Sections = append(r.Sections, section)
	group := &Group{Section: section}
	for b := range outline.Walk(s.Blocks) {
		switch {
		case b.Kind == outline.Item && b.Opening() != nil:
			if group.Columns != nil {
				group = &Group{Section: section}
			}
			r.readItem(b, group)
		case b.Header:
			group = &Group{Section: section, LeadIn: group.LeadIn, Columns: r.keys(b.Cells()), Header: r.wholeLines(b)}
			r.Tables = append(r.Tables, group)
		case b.Kind == outline.Row && len(b.Cells()) > 0:
			r.readCells(b, group)
		case b.Kind == outline.Paragraph && b.Within(outline.Item) == nil:
			group = &Group{Section: section, LeadIn: b.Lines[len(b.Lines)-1].Text}
		case b.Kind == outline.Rule:
			group = &Group{Section: section}
		}
	}
}

func (r *reader) wholeLines(b *outline.Block) source.Span {
	return source.Span{Start: source.LineBegin(r.text, b.Start), End: source.LineEnd(r.text, b.End)}
}

func (r *reader) keys(header []outline.Line) []string {
	var keys []string
	for _, cell := range header {
		keys = append(keys, r.words.Key(cell.Text))
	}
	return keys
}

func (r *reader) newRow(b *outline.Block, group *Group, cells []outline.Line) Row {
	return Row{Span: r.wholeLines(b), Cells: cells, Group: group, Status: group.Section.Status, Offset: b.Start}
}

func (r *reader) readItem(item *outline.Block, group *Group) {
	lines := item.Opening().Lines
	first := lines[0]
	row := r.newRow(item, group, lines[:1])
	row.Offset = first.Start
	runsOn := len(lines) > 1 && opensInLowerCase(lines[1]) // the last word of its first line is only part of a title
	if status, rest := statusAfterLink(first.Text, r.words); status != "" && row.Status == "" && !runsOn {
		row.Status = status
		row.StatusCell = first.From(first.End() - len(rest))
	}
	r.Rows = append(r.Rows, row)
}

func opensInLowerCase(line outline.Line) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(line.Text))
	return unicode.IsLower(first)
}

func (r *reader) readCells(b *outline.Block, group *Group) {
	cells := b.Cells()
	row := r.newRow(b, group, cells)
	column := group.StatusColumn()
	row.Number = bareNumber(cells[0].Text, column >= 0 && slices.Contains(group.Columns, "title"))
	if decision := slices.Index(group.Columns, "decision"); decision >= 0 && decision < len(cells) {
		// "| Accepted | In progress |" under "| Decision | Status |": the status is that of the work.
		if _, length := r.words.Word(cells[decision].Text); length > 0 && length == len(cells[decision].Text) {
			column = decision
		}
	}
	if column >= 0 && column < len(cells) {
		row.StatusCell = cells[column]
		row.Status, _, _ = r.words.Status(row.StatusCell.Text)
		row.Offset = row.StatusCell.Start
	}
	r.Rows = append(r.Rows, row)
}

// statusAfterLink reads the status of "[Use a queue](0007-queue.md) - Accepted", where it is all that follows.
func statusAfterLink(item string, words lexicon.Lexicon) (status lexicon.Status, rest string) {
	_, rest, _ = strings.Cut(item, ".md)")
	if rest == "" {
		return "", ""
	}
	status, _, end := words.Status(rest)
	if status == "" {
		return "", ""
	}
	namesSuccessor := status == lexicon.Superseded && strings.HasPrefix(rest[end:], " by ")
	if outline.Slug(rest[end:]) != "" && !namesSuccessor {
		return "", ""
	}
	return status, rest
}

// headingStatus reads "Accepted" and "Accepted records", but not "Review process" or "Current records".
func headingStatus(heading string, words lexicon.Lexicon) lexicon.Status {
	status, start, end := words.Status(heading)
	word := strings.ToLower(heading[start:end])
	onlyMeansNotArchived := word == "current" || word == "active"
	rest := strings.TrimRight(outline.Slug(heading[end:]), "-0123456789") // "Accepted (12)"
	isAboutRecords := slices.Contains([]string{"", "adrs", "records", "decisions"}, rest)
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
