package catalog

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// recordOf returns the record that one of a row's first two cells links to, names or opens with, or nil.
// byStem has the log's records by path, without the extension.
func (p *Page) recordOf(row index.Row, byStem map[string]*records.Record) *records.Record {
	for _, text := range row.Cells[:min(len(row.Cells), 2)] {
		cell := index.Cell(text.Text)
		if link, ok := cell.Link(); ok {
			if r := byStem[strings.TrimSuffix(path.Join(path.Dir(p.Path), link), ".md")]; r != nil {
				return r
			}
			if strings.Contains(link, "://") {
				break // another project's record
			}
		}
		name := strings.TrimSuffix(outline.Plain(strings.TrimSpace(text.Text)), ".md")
		if r := byStem[path.Join(p.Log.Dir, name)]; r != nil && name != "" {
			return r // which tells apart the records that share a number
		}
		if ref, ok := cell.ID(); ok {
			if found := p.Log.Find(ref); len(found) == 1 {
				return found[0]
			}
		}
	}
	if found := p.Log.Find(records.Ref{Number: row.Number}); len(found) == 1 {
		return found[0]
	}
	return nil
}
