package reindex

// This file finds where a row belongs.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// models returns the rows that have the page's commonest form. A small table of something else is no model.
func (m *Mender) models() []catalog.Row {
	rows := m.Entries()
	if len(rows) == 0 {
		rows = m.Rows
	}
	byForm := map[string][]catalog.Row{}
	var commonest []catalog.Row
	for _, row := range rows {
		form := strings.Join(row.Group.Columns, "|")
		byForm[form] = append(byForm[form], row)
		if len(byForm[form]) > len(commonest) {
			commonest = byForm[form]
		}
	}
	return commonest
}

// neighbour returns the row beside which a record belongs: the one before it in
// the log, or else the first after it, under a heading that fits and from its own folder if possible.
func (m *Mender) neighbour(r *records.Record) (catalog.Row, bool) {
	rows := m.models()
	underStatus := 0
	for _, row := range rows {
		if row.Group.Section.Status != "" {
			underStatus++
		}
	}
	if underStatus > 0 {
		section := m.section(r)
		needsHeading := r.Standing() != "" && 2*underStatus > len(rows)
		rows = slices.DeleteFunc(rows, func(row catalog.Row) bool {
			if section == nil {
				return needsHeading || row.Group.Section.Status != ""
			}
			return row.Group.Section != section
		})
	}
	sameFolder := slices.DeleteFunc(slices.Clone(rows), func(row catalog.Row) bool {
		return path.Dir(row.Record.Path) != path.Dir(r.Path)
	})
	if len(sameFolder) > 0 {
		rows = sameFolder
	}
	if len(rows) == 0 {
		return catalog.Row{}, false
	}
	rank := m.ranks()
	slices.SortStableFunc(rows, func(a, b catalog.Row) int { return rank[a.Record] - rank[b.Record] })
	after, _ := slices.BinarySearchFunc(rows, rank[r], func(row catalog.Row, n int) int { return rank[row.Record] - n })
	return rows[max(after-1, 0)], true
}

// ranks returns the place of each record in the log.
func (m *Mender) ranks() map[*records.Record]int {
	rank := map[*records.Record]int{}
	for i, r := range m.Log.Records {
		rank[r] = i
	}
	return rank
}

// direction returns 1 if the rows mostly go up by number, -1 if they mostly go down, and 0 if they have another order.
func (m *Mender) direction(rows []catalog.Row) int {
	rank := m.ranks()
	up := 0
	for i := 1; i < len(rows); i++ {
		if rank[rows[i].Record] >= rank[rows[i-1].Record] {
			up++
		}
	}
	switch steps := len(rows) - 1; {
	case 4*up >= 3*steps:
		return 1
	case 4*up <= steps:
		return -1
	}
	return 0
}

// insertBeside puts a record's row on the side of its neighbour that keeps their list's order, or else at its end.
func (m *Mender) insertBeside(neighbour catalog.Row, r *records.Record, text string) {
	list := slices.DeleteFunc(slices.Clone(m.Rows), func(row catalog.Row) bool { return row.Group != neighbour.Group })
	rank := m.ranks()
	switch direction := m.direction(list); {
	case direction == 0:
		m.insertAt(list[len(list)-1].End, "\n"+text)
	case direction*(rank[r]-rank[neighbour.Record]) > 0:
		m.insertAt(neighbour.End, "\n"+text)
	default:
		m.insertAt(neighbour.Start, text+"\n")
	}
}

func (m *Mender) insertAt(offset int, text string) {
	m.replace(source.Span{Start: offset, End: offset}, text)
}

func (m *Mender) statusSections() []*index.Section {
	return slices.DeleteFunc(slices.Clone(m.Layout.Sections), func(s *index.Section) bool { return s.Status == "" })
}

// section returns the section whose heading gives a record's standing, or nil.
// The word that the record uses decides between "Implemented" and "Accepted".
func (m *Mender) section(r *records.Record) *index.Section {
	word := outline.Slug(edit.StatusWord(r, r.Standing()))
	if len(r.Declared) > 0 && r.Declared[0].Status == r.Standing() {
		word = outline.Slug(r.Declared[0].Text)
	}
	var found *index.Section
	for _, s := range m.statusSections() {
		if s.Status != r.Standing() {
			continue
		}
		if found == nil || outline.Slug(s.Heading.Text) == word {
			found = s
		}
	}
	return found
}

// insertUnderHeading starts the list for a record's standing, with a heading if the page has none for it.
func (m *Mender) insertUnderHeading(r *records.Record, text string) {
	sections := m.statusSections()
	if len(sections) == 0 {
		return
	}
	section := m.section(r)
	if section == nil {
		section = sections[len(sections)-1]
		heading := edit.InCaseOf(section.Heading.Text, edit.StatusWord(r, r.Standing()))
		if r.Standing() == "" {
			heading = "Other"
		}
		text = strings.Repeat("#", section.Level) + " " + heading + "\n\n" + text
	}
	end := len(strings.TrimRight(m.Text[:section.End], "\n"))
	if header, row, ok := cutLastLine(text); ok && strings.HasSuffix(m.Text[:end], header) {
		m.insertAt(end, "\n"+row) // the table is there, and empty
		return
	}
	m.insertAt(end, "\n\n"+text)
}

func cutLastLine(text string) (before, last string, ok bool) {
	i := strings.LastIndexByte(text, '\n')
	return text[:max(i, 0)], text[i+1:], i >= 0
}

// EmptyTable returns a table that is headed like an index and has no rows yet, or nil.
func EmptyTable(page *catalog.Page) *index.Group {
	for _, table := range page.Layout.Tables {
		hasRows := slices.ContainsFunc(page.Layout.Rows, func(row index.Row) bool { return row.Group == table })
		if !hasRows && slices.ContainsFunc(table.Columns, isTitleColumn) {
			return table
		}
	}
	return nil
}
