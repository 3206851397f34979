package records

import (
	"go/token"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/internal/source"
)

// A Row is one entry of an index page.
type Row struct {
	Record *Record
	Status Status // from its column or its heading; "" if the index gives none
	Pos    token.Position
}

var (
	rowLink = lazy.Regexp(`\]\(<?([^)>#]+)`)
	rowID   = lazy.Regexp(`^\W{0,4}(?:` + idPattern + `|(\d{1,6}(?:\.\d{1,3})?))\b`)
)

// Rows reads the table rows and list items of a page that name one of the log's records.
func (l *Log) Rows(page *source.File) []Row {
	byName := map[string]*Record{}
	for _, r := range l.Records {
		byName[strings.TrimSuffix(r.Path, path.Ext(r.Path))] = r
	}
	var rows []Row
	var underHeading Status
	column := -1
	lines := markdown.Prose(page.Text, 0)
	for i, line := range lines {
		if level, heading := markdown.HeadingAt(lines, i); level > 0 {
			underHeading = l.headingStatus(heading.Text)
			continue
		}
		content, bulleted := markdown.Content(line)
		cells := markdown.Cells(content)
		if markdown.IsDivider(cells) && i > 0 {
			column = slices.IndexFunc(markdown.Cells(lines[i-1]), func(c markdown.Line) bool { return l.key(c.Text) == "status" })
		}
		if bulleted {
			cells = []markdown.Line{content}
		}
		row := Row{l.named(page.Path, cells, !bulleted, byName), underHeading, page.Pos(content.Start)}
		if !bulleted && column >= 0 && column < len(cells) {
			row.Status, _, _ = l.ReadStatus(cells[column].Text)
			row.Pos = page.Pos(cells[column].Start)
		}
		if row.Record != nil {
			rows = append(rows, row)
		}
	}
	return rows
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
func (l *Log) named(page string, cells []markdown.Line, bareNumbers bool, byName map[string]*Record) *Record {
	for i, cell := range cells[:min(len(cells), 2)] {
		if m := rowLink().FindStringSubmatchIndex(cell.Text); m != nil && strings.Contains(cell.Text[:min(len(cell.Text), 16)], "[") {
			link, _ := url.PathUnescape(cell.Text[m[2]:m[3]])
			if r := byName[strings.TrimSuffix(path.Join(path.Dir(page), link), ".md")]; r != nil {
				return r
			} else if strings.Contains(link, "://") {
				return nil
			}
		}
		m := rowID().FindStringSubmatch(cell.Text)
		if m == nil || m[4] != "" && (!bareNumbers || i > 0 || m[4][0] != '0' && !strings.Contains(cell.Text, "[")) {
			continue
		}
		if found := l.Find(Ref{m[1], m[2], Number(m[3] + m[4])}); len(found) == 1 {
			return found[0]
		}
	}
	return nil
}
