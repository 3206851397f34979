package records

import (
	"cmp"
	"go/token"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/source"
)

// A Row is one entry of an index page.
type Row struct {
	Record *Record
	Status Status // from its column or its heading; "" if the index gives none
	Pos    token.Position
}

var (
	rowLink   = lazy.Regexp(`\]\(<?([^)>#]+)`)
	rowID     = lazy.Regexp(`^\W{0,4}` + idPattern + `\b`)
	rowNumber = lazy.Regexp(`^\W{0,4}(\d{1,6}(?:\.\d{1,3})?)\b`)
)

// Rows reads the table rows and list items of a page that name one of the log's records.
func (l *Log) Rows(page *source.File) []Row {
	byName := map[string]*Record{}
	for _, r := range l.Records {
		byName[strings.TrimSuffix(r.Path, path.Ext(r.Path))] = r
	}
	var rows []Row
	var underHeading Status
	column, titled := -1, false
	lines := markdown.Prose(page.Text, 0)
	for i, line := range lines {
		if level, heading := markdown.HeadingAt(lines, i); level > 0 {
			underHeading = l.headingStatus(heading.Text)
			continue
		}
		content, bulleted := markdown.Content(line)
		cells := markdown.Cells(content)
		if markdown.IsDivider(cells) && i > 0 {
			column, titled = l.column(lines[i-1], "status", "state"), l.column(lines[i-1], "title") >= 0
		}
		row := Row{Status: underHeading, Pos: page.Pos(content.Start)}
		if bulleted {
			row.Record, row.Status = l.named(page.Path, []markdown.Line{content}, byName), cmp.Or(underHeading, l.statusAfterLink(content.Text))
		} else if len(cells) > 0 {
			row.Record = cmp.Or(l.named(page.Path, cells, byName), l.numbered(cells[0].Text, titled && column >= 0))
			if column >= 0 && column < len(cells) {
				row.Status, _, _ = l.ReadStatus(cells[column].Text)
				row.Pos = page.Pos(cells[column].Start)
			}
		}
		if row.Record != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

func (l *Log) column(header markdown.Line, keys ...string) int {
	return slices.IndexFunc(markdown.Cells(header), func(c markdown.Line) bool { return slices.Contains(keys, l.key(c.Text)) })
}

// statusAfterLink reads the status of "[Use a queue](0007-queue.md) - Accepted", where it is all that follows.
func (l *Log) statusAfterLink(item string) Status {
	_, rest, _ := strings.Cut(item, ".md)")
	if status, _, end := l.ReadStatus(rest); markdown.Slug(rest[end:]) == "" {
		return status
	}
	return ""
}

// headingStatus reads "Accepted" and "Accepted records", but not "Review process" or "Current records".
func (l *Log) headingStatus(heading string) Status {
	status, start, end := l.ReadStatus(heading)
	rest := markdown.Slug(heading[end:])
	if word := strings.ToLower(heading[start:end]); word == "current" || word == "active" || !slices.Contains([]string{"", "adrs", "records", "decisions"}, rest) {
		return ""
	}
	return status
}

// named returns the record that one of a row's first cells links to, or opens with.
func (l *Log) named(page string, cells []markdown.Line, byName map[string]*Record) *Record {
	for _, cell := range cells[:min(len(cells), 2)] {
		if m := rowLink().FindStringSubmatchIndex(cell.Text); m != nil && strings.Contains(cell.Text[:min(len(cell.Text), 16)], "[") {
			link, _ := url.PathUnescape(cell.Text[m[2]:m[3]])
			if r := byName[strings.TrimSuffix(path.Join(path.Dir(page), link), ".md")]; r != nil {
				return r
			} else if strings.Contains(link, "://") {
				return nil
			}
		}
		if m := rowID().FindStringSubmatch(cell.Text); m != nil {
			if found := l.Find(Ref{m[1], m[2], Number(m[3])}); len(found) == 1 {
				return found[0]
			}
		}
	}
	return nil
}

// numbered returns the record whose bare number opens a cell. Unless the table
// is sure to be an index, a 7 that is neither padded nor linked only counts the rows.
func (l *Log) numbered(cell string, sure bool) *Record {
	m := rowNumber().FindStringSubmatch(cell)
	if m == nil || strings.Contains(cell, "://") || !sure && m[1][0] != '0' && !strings.Contains(cell, "[") {
		return nil
	}
	if found := l.Find(Ref{Number: Number(m[1])}); len(found) == 1 {
		return found[0]
	}
	return nil
}
