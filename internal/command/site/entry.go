package site

// This file gathers what the site says of each record.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// An entry is a record, as the site shows it.
type entry struct {
	view.Detail
	Page    string // its file's name
	Source  place
	Changed string // the day of its last change, if that is known

	Current   []*entry // what is in force in its place
	Relations []relation
	Lines     []line
	Lineage   string // the anchor of its picture, if it is in one

	breachedIn []string  // the file of each breach that check reports
	changers   []changer // the records that replace or amend it
}

func (s *site) addEntries(details []view.Detail, changed map[string]string) {
	s.entryOf = map[*records.Record]*entry{}
	for _, d := range details {
		r := d.Record()
		if d.Upstream != "" {
			d.Decision = "" // another repository's text may be for a smaller audience than this site's
		}
		words := d.ID
		if s.SeveralLogs() {
			words = d.Log + " " + d.ID
		}
		e := &entry{Detail: d, Page: s.names.page(words, d.Path), Source: s.place(d.Path, 0)}
		if r.Dated() {
			e.Changed = d.Date
		}
		if !r.Shared {
			e.Changed = cmp.Or(changed[d.Path], e.Changed)
		}
		s.Entries = append(s.Entries, e)
		s.entryOf[r] = e
	}
}

// The groups of the front page, which are also the colours of the site.
const (
	inForce    = "in-force"
	proposed   = "proposed"
	outOfForce = "out-of-force"
)

// Group says whether the record binds, may come to, or does not.
func (e *entry) Group() string {
	switch {
	case e.Standing == records.Proposed:
		return proposed
	case e.Record().InForce() && len(e.CutBy) == 0:
		return inForce
	}
	return outOfForce
}

// Badge is the record's standing, in a word or two.
func (e *entry) Badge() string {
	if len(e.CutBy) > 0 && e.Record().InForce() {
		return "cut"
	}
	return cmp.Or(string(e.Standing), "no status")
}

// Name is the record's title, which it may lack.
func (e *entry) Name() string {
	return cmp.Or(strings.ReplaceAll(view.OneLine(e.Title), "`", ""), e.Record().Slug, e.ID)
}

// Frontmatter returns the fields that neither the page's heading nor the record's text shows.
func (e *entry) Frontmatter() []view.Field {
	if e.Upstream != "" {
		return nil
	}
	return slices.DeleteFunc(e.FieldList(), func(f view.Field) bool {
		written := e.Record().Field(f.Name)
		inText := written == nil || written.Label || outline.FormatOf(e.Path) == outline.TOML
		saysNoMore := f.Name == "status" && strings.EqualFold(strings.Join(f.Lines, ""), e.Badge())
		return inText || saysNoMore || slices.Contains([]string{"id", "title", "date", "tags"}, f.Name)
	})
}

// citingFiles returns the lines that cite a record, file by file.
func (s *site) citingFiles(e *entry) (files [][]place) {
	for i, at := range e.CitedBy {
		switch {
		case i == 0 || e.CitedBy[i-1].Path != at.Path:
			files = append(files, []place{s.place(at.Path, at.Line)})
		case e.CitedBy[i-1].Line != at.Line:
			files[len(files)-1] = append(files[len(files)-1], s.place(at.Path, at.Line))
		}
	}
	return files
}
