package cite

// This file finds every place that names a number, for a command that will change it.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// A Mention is a citation, or what would be one if its file or its place counted.
type Mention struct {
	Citation
	MayBeMadeUp bool // it is an example, or a test's data
}

// Mentions returns the ids and the paths in a file that have a record's whole number. Unlike
// [Resolver.File], it reads records and changelogs too, and keeps a path that stands beside its id.
func (r *Resolver) Mentions(text *scan.File, of *records.Record) []Mention {
	if !r.speaksOfToday(text) {
		return nil
	}
	f := r.newHistory(text)

	var found []Mention
	for _, id := range f.ids {
		if id.Family() != of.Family() {
			continue
		}
		c, isID := r.resolve(f, id)
		if c.isOfOtherProject() {
			continue
		}
		r.narrowByLink(&c)
		isShown := c.isShownAsCode() || (f.Prose && c.isQuoted() && c.followsCue()) || c.isTestData() || c.isMadeUp()
		found = append(found, Mention{Citation: c, MayBeMadeUp: !isID || isShown})
	}
	for _, written := range f.paths {
		if meant := r.meantBy(f, written, of); meant != nil {
			id := scan.ID{Ref: meant[0].Ref, Span: written.Span}
			found = append(found, Mention{Citation: Citation{ID: id, File: f, Records: meant, ByPath: true}})
		}
	}
	return found
}

// speaksOfToday reports whether the numbers in a file are those of today's logs.
func (r *Resolver) speaksOfToday(text *scan.File) bool {
	if record := r.repo.At(text.Path); record != nil {
		return !r.inSeparateArchive(record)
	}
	if slices.ContainsFunc(r.repo.Logs, func(log *records.Log) bool { return slices.Contains(log.Pages, text.Path) }) {
		return true
	}
	isSetAside := text.Role.Has(tree.Vendored | tree.Fixture | tree.Template | tree.Archive)
	return !isSetAside && !baseline.Is(text.Text) && !r.ownFiles[text.Path] && !r.excluded(text.Path)
}

// narrowByLink keeps, of several records with one number, the one that the id links to.
func (r *Resolver) narrowByLink(c *Citation) {
	target, _, _ := strings.Cut(c.Link, "#")
	linked := r.sameName(target)
	if record := r.linked(c.File, c.Link); record != nil {
		linked = []*records.Record{record}
	}
	if len(linked) == 1 && slices.Contains(c.Records, linked[0]) {
		c.Records = linked
		c.meanings = nil
	}
}

// meantBy returns the records with the number of one that a path may mean.
func (r *Resolver) meantBy(f *File, written scan.Path, of *records.Record) []*records.Record {
	p, isLocal := r.localize(f, written)
	if !isLocal || written.Name.Family() != of.Family() {
		return nil
	}
	record, exists := r.locate(p)
	isCutOff := !exists && p.Name.Slug == "" && path.Dir(p.target) != "." // docs/adr/0007
	switch {
	case record != nil:
		return []*records.Record{record}
	case isCutOff && p.isIn(of.Log):
		return of.Log.Find(p.Name.Ref)
	}
	return nil
}
