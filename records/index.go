package records

import (
	"go/token"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/records/source"
)

// A Row is one entry of an index page.
type Row struct {
	Record *Record
	Status Status // from its column or its heading; "" if the index gives none
	Pos    token.Position
}

// Rows reads the table rows and list items of a page that name one of the log's records.
func (l *Log) Rows(page *source.File) []Row {
	byStem := map[string]*Record{} // by path, without the extension
	for _, r := range l.Records {
		byStem[strings.TrimSuffix(r.Path, path.Ext(r.Path))] = r
	}
	var rows []Row
	for _, row := range index.Rows(page.Text, l.words()) {
		r := l.namedIn(row.Cells, path.Dir(page.Path), byStem)
		if r == nil && row.Number != "" {
			r = l.findOne(Ref{Number: row.Number})
		}
		if r != nil {
			rows = append(rows, Row{Record: r, Status: Status(row.Status), Pos: page.Pos(row.Offset)})
		}
	}
	return rows
}

// namedIn returns the record that one of the cells links to from dir, or opens with.
func (l *Log) namedIn(cells []index.Cell, dir string, byStem map[string]*Record) *Record {
	for _, cell := range cells {
		if link, ok := cell.Link(); ok {
			if r := byStem[strings.TrimSuffix(path.Join(dir, link), ".md")]; r != nil {
				return r
			}
			if strings.Contains(link, "://") {
				return nil // another project's record
			}
		}
		if ref, ok := cell.ID(); ok {
			if r := l.findOne(Ref(ref)); r != nil {
				return r
			}
		}
	}
	return nil
}

// findOne returns the record that ref means, unless it could mean several.
func (l *Log) findOne(ref Ref) *Record {
	if found := l.Find(ref); len(found) == 1 {
		return found[0]
	}
	return nil
}
