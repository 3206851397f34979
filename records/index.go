package records

import (
	"go/token"

	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/dialect/naming"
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
	finder := index.NewFinder(page.Path, func(ref naming.Ref) []*Record { return l.Find(Ref(ref)) })
	for _, r := range l.Records {
		finder.Add(r.Path, r)
	}
	var rows []Row
	for _, row := range index.Read(page.Text, l.words()).Rows {
		if r := finder.Find(row); r != nil {
			rows = append(rows, Row{Record: r, Status: Status(row.Status), Pos: page.Pos(row.Offset)})
		}
	}
	return rows
}
