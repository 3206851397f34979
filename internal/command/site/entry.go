package site

// This file gathers what the site says of each record.

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/render"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// An entry is a record, as the site shows it.
type entry struct {
	view.Detail
	Name    string // its title, or else what stands for one
	Page    string // its file's name
	Source  place
	Changed string // the day of its last change, if that is known

	Current   []*entry // what is in force in its place
	Relations []relation
	Changes   []relation // those of them that replace or amend
	Lines     []line
	Verdict   verdict // of all its lines that bind; it has no word if there are none
	Lineage   string  // the anchor of its picture, if it is in one

	breachedIn []string  // the file of each breach that check reports
	changes    []*change // in which it is either record
}

func (s *site) addEntries(details []view.Detail, changed map[string]string) {
	s.entryOf = map[*records.Record]*entry{}
	prefixes := prefixesOf(s.snap.Repo().Logs)
	for _, d := range details {
		r := d.Record()
		e := &entry{
			Detail: d,
			Name:   cmp.Or(plain(d.Title), r.Slug, d.ID),
			Page:   s.names.page(prefixes[r.Log]+" "+d.ID, d.Path),
			Source: s.place(d.Path, 0),
		}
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
	switch {
	case e.Record().Unreadable:
		return "unreadable"
	case len(e.CutBy) > 0 && e.Record().InForce():
		return "cut"
	}
	return cmp.Or(string(e.Standing), "no status")
}

// Gist is the opening of what the record decides.
func (e *entry) Gist() string {
	if !e.isOurs() {
		return ""
	}
	return plain(e.Decision)
}

// isOurs reports whether the record's text may be published. An upstream's may be for fewer readers than this site.
func (e *entry) isOurs() bool { return e.Upstream == "" }

var (
	linkMarks   = pattern.New(`\[([^\]]+)\]\([^)\s]*\)`)
	stressMarks = pattern.New(`(^|[\s(])\*\*?(\pL[^*]*[^*\s/])\*\*?`)
	underscores = pattern.New(`(^|[\s(])_(\pL[^_]*)_($|[\s.,;:)])`)
)

// plain takes Markdown's marks out of a line. Unlike [outline.Plain], it keeps "Vec<u8>" and "docs/**".
func plain(text string) string {
	if strings.ContainsAny(text, "[*_") {
		text = linkMarks().ReplaceAllString(text, "$1")
		text = stressMarks().ReplaceAllString(text, "$1$2")
		text = underscores().ReplaceAllString(text, "$1$2$3")
	}
	return strings.ReplaceAll(printable.OneLine(text), "`", "")
}

// text renders the record.
func (e *entry) text(targets render.Targets) render.Document {
	r := e.Record()
	if r.Outline().Format == outline.TOML && r.Front != nil {
		return render.Data(r.Front, e.keysInHeading(), targets)
	}
	return render.Page(r.Outline(), e.Title, targets)
}

// keysInHeading returns those of the fields that the top of the page shows in full.
func (e *entry) keysInHeading() []string {
	keys := []string{"id", "title", "tags"}
	for key, shown := range map[string]string{"status": e.Badge(), "date": e.Date} {
		if f := e.Record().Field(key); f != nil && strings.EqualFold(f.Value.String(), shown) {
			keys = append(keys, key)
		}
	}
	return keys
}

// A field is a key of the frontmatter.
type field struct {
	Name  string
	Value template.HTML
}

// fields returns those that neither the page's heading nor the record's text shows.
func (e *entry) fields(targets render.Targets) (fields []field) {
	inHeading := e.keysInHeading()
	for _, f := range e.FieldList() {
		written := e.Record().Field(f.Name)
		inText := written == nil || written.Label || outline.FormatOf(e.Path) == outline.TOML
		if !inText && !slices.Contains(inHeading, f.Name) {
			fields = append(fields, field{f.Name, render.Text(strings.Join(f.Lines, "\n"), targets)})
		}
	}
	return fields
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
