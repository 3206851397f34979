package index

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
)

// A Finder tells which record each row of one page stands for. R is the type of a record.
type Finder[R any] struct {
	dir    string
	byStem map[string]*R // by path, without the extension
	byRef  func(naming.Ref) []*R
}

// NewFinder returns a finder for the page at a path, given the way to look up an id.
func NewFinder[R any](page string, byRef func(naming.Ref) []*R) Finder[R] {
	return Finder[R]{dir: path.Dir(page), byStem: map[string]*R{}, byRef: byRef}
}

// Add tells the finder which record a link to a file means.
func (f Finder[R]) Add(file string, record *R) {
	f.byStem[strings.TrimSuffix(file, path.Ext(file))] = record
}

// Find returns the record that one of a row's first two cells links to or opens with, or nil.
func (f Finder[R]) Find(row Row) *R {
	for _, text := range row.Cells[:min(len(row.Cells), 2)] {
		cell := Cell(text.Text)
		if link, ok := cell.Link(); ok {
			if record := f.byStem[strings.TrimSuffix(path.Join(f.dir, link), ".md")]; record != nil {
				return record
			}
			if strings.Contains(link, "://") {
				break // another project's record
			}
		}
		if ref, ok := cell.ID(); ok {
			if record := f.only(ref); record != nil {
				return record
			}
		}
	}
	if row.Number == "" {
		return nil
	}
	return f.only(naming.Ref{Number: row.Number})
}

// only returns the record that ref means, unless it could mean several.
func (f Finder[R]) only(ref naming.Ref) *R {
	if found := f.byRef(ref); len(found) == 1 {
		return found[0]
	}
	return nil
}
