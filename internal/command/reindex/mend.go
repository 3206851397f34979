package reindex

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Mender changes an index one step at a time, and reads it again after each.
type Mender struct {
	*catalog.Page          // as it now stands
	Notes         []string // what the user should look at
}

func (m *Mender) setText(text string) {
	m.Page = catalog.Read(m.Log, source.Decode(m.Path, []byte(text)))
}

func (m *Mender) replace(span source.Span, text string) { m.setText(splice(m.Text, span, text)) }

// Mend resolves the conflicts, writes adrvet's own table if the page has one, and corrects the statuses.
func (m *Mender) Mend() error {
	if err := m.resolveConflicts(); err != nil {
		return err
	}
	if m.Marked {
		text, err := WithBlock(m.File, index.Table, Table(m.Log, m.Path))
		if err != nil {
			return err
		}
		m.setText(text)
	}
	for _, row := range m.UntrueByHand() {
		m.Restate(row.Record)
	}
	return nil
}

// Restate makes the rows of one record give its standing. It adds no row.
func (m *Mender) Restate(r *records.Record) {
	if i := slices.IndexFunc(m.Generated, isOf(r)); i >= 0 {
		m.replace(m.Generated[i].Span, tableRow(r, m.Path))
	}
	if r.Standing() == "" || (m.Marked && !m.KeptByHand()) {
		return
	}
	isUntrue := func(row catalog.Row) bool {
		isTrue := givesStanding(row) && isInPlace(row)
		return row.Record == r && !isTrue
	}
	for range 2 * len(m.Rows) { // a row may be reworded and then moved, so this only bounds the loop
		i := slices.IndexFunc(m.Rows, isUntrue)
		if i < 0 {
			return
		}
		before := m.Page
		if row := m.Rows[i]; row.StatusCell.Text != "" && !givesStanding(row) {
			m.rewordStatus(row)
		} else {
			m.move(row)
		}
		if m.Text == before.Text {
			return
		}
	}
}

func isOf(r *records.Record) func(catalog.Row) bool {
	return func(row catalog.Row) bool { return row.Record == r }
}

// givesStanding reports whether a row gives its record's standing, or none.
func givesStanding(row catalog.Row) bool {
	status := row.Status
	if status == "" || status == row.Record.Standing() {
		return true
	}
	return row.StatusCell.Text == "" && isInPlace(row)
}

// isInPlace reports whether the heading above a row allows its record's standing. One may stand for several.
func isInPlace(row catalog.Row) bool {
	status := row.Group.Section.Status
	return status == "" || status == row.Record.Standing() || (status.Stale() && catalog.Agrees(status, row.Record))
}

// move puts a row under the heading for its record's standing.
func (m *Mender) move(row catalog.Row) {
	if outline.FormatOf(m.Path) != outline.Markdown {
		return
	}
	r := row.Record
	text := m.Text[row.Start:row.End]
	header := m.header(row)
	isThere := slices.ContainsFunc(m.Rows, func(other catalog.Row) bool {
		return other.Record == r && other.Group.Section.Status != "" && isInPlace(other)
	})
	m.remove(row)
	if isThere {
		return
	}
	if neighbour, ok := m.neighbour(r); ok && slices.Equal(neighbour.Group.Columns, row.Group.Columns) {
		m.insertBeside(neighbour, r, text)
	} else {
		m.insertUnderHeading(r, header+text)
	}
}

// remove deletes a row, and does not leave two blank lines in its place.
func (m *Mender) remove(row catalog.Row) {
	before := m.Text[:row.Start]
	after := strings.TrimPrefix(m.Text[row.End:], "\n")
	if strings.HasSuffix(before, "\n\n") && (after == "" || after[0] == '\n') {
		before = strings.TrimSuffix(before, "\n")
	}
	m.setText(before + after)
}

// header returns the lines that open a row's table, or "" for an item of a list.
func (m *Mender) header(row catalog.Row) string {
	if row.Group.Columns == nil {
		return ""
	}
	return m.Text[row.Group.Header.Start:row.Group.Header.End] + "\n"
}

// Add gives a record a row like those around it.
func (m *Mender) Add(r *records.Record) error {
	failed := fmt.Errorf("%s: cannot write a row for %s like the others; add it by hand", m.Path, r)
	if outline.FormatOf(m.Path) != outline.Markdown {
		return failed
	}
	if neighbour, ok := m.neighbour(r); ok {
		m.insertBeside(neighbour, r, m.rowLike(neighbour, r))
	} else if models := m.models(); len(models) > 0 {
		m.insertUnderHeading(r, m.header(models[0])+m.rowLike(models[0], r))
	} else if table := EmptyTable(m.Page); table != nil {
		m.insertAt(table.Header.End, "\n"+m.firstRow(table, r))
	}
	if !slices.ContainsFunc(m.Rows, isOf(r)) {
		return failed
	}
	return nil
}

// Follow updates the rows of a record that has a new number or title. Earlier is
// the page before the change, which has at most been edited within its lines.
func (m *Mender) Follow(earlier *catalog.Page, was, now *records.Record) {
	if strings.Count(earlier.Text, "\n") != strings.Count(m.Text, "\n") {
		return
	}
	for _, row := range slices.Concat(earlier.Rows, earlier.Generated) {
		if row.Record != was {
			continue
		}
		start := m.LineStart(earlier.Pos(row.Start).Line)
		line := source.Span{Start: start, End: source.LineEnd(m.Text, start)}
		text := m.Text[line.Start:line.End]
		if !strings.Contains(text, path.Base(now.Path)) {
			text = strings.ReplaceAll(text, path.Base(was.Path), path.Base(now.Path))
		}
		m.replace(line, retitled(renumbered(text, was, now), was, now))
	}
}
