package cite

// This file finds the records that an id means.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// resolve looks up an id. It reports false if that only looks like one, or if the fault is in the path beside it.
func (r *Resolver) resolve(f *File, id scan.ID) (Citation, bool) {
	id = f.withPart(id)
	c := Citation{ID: id, File: f, Text: f.hyphenated(id)}
	for _, log := range f.Logs {
		c.Records = append(c.Records, r.lookup(log, id)...)
	}
	if log := r.namedUpstream(c); log != nil {
		c = r.inUpstream(c, log)
		return c, r.fitsPrefix(c)
	}

	// The link of [ADR-7](../billing/adr/0007-x.md) says which log is meant.
	linked := r.linked(f, id.Link)
	if linked != nil && linked.Family() == id.Family() && !slices.Contains(c.Records, linked) {
		c.Records = []*records.Record{linked}
		return c, true
	}
	if linked == nil && (linkNamesAnother(c) || pathNamesAnother(c)) {
		return c, false
	}
	if !c.resolves() {
		c.Outer = r.outer(f, id.Ref)
	}
	if c.reachesOuter() {
		c.Records = r.lookup(c.Outer, id)
		c.Outer = nil
	}
	if len(r.repo.Logs) > 1 {
		r.chooseLog(&c)
	}
	return c, r.fitsPrefix(c)
}

// reachesOuter reports whether an id can only mean a record of a log around the
// file's own, since its own has not come near that number.
func (c Citation) reachesOuter() bool {
	return c.Outer != nil && tree.Within(c.File.Path, c.Outer.Root) && c.Family() > c.lastNumber()+1
}

// hyphenated returns "ADR-007" for "ADR #007", with any owner and series.
func (f *File) hyphenated(id scan.ID) string {
	if id.Prefix != "" {
		return f.Text[id.Start:id.Digits.End]
	}
	if written := f.Text[id.Start:id.Digits.End]; written == "ADR-"+f.Text[id.Digits.Start:id.Digits.End] {
		return written // the usual form needs no copy
	}
	parts := []string{id.Owner, "ADR", id.Series, f.Text[id.Digits.Start:id.Digits.End]}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-")
}

// linked returns the record that a link in a file leads to, or nil.
func (r *Resolver) linked(f *File, link string) *records.Record {
	target, _, _ := strings.Cut(link, "#")
	if target == "" {
		return nil
	}
	return r.repo.At(path.Join(path.Dir(f.Path), target))
}

// linkNamesAnother reports whether an id links to a title that is not that of the record with its number,
// as [ADR-7](0007-queue.md) does once that record is 0008-queue.md, or is gone.
func linkNamesAnother(c Citation) bool {
	if c.Link == "" || strings.Contains(c.Link, "://") {
		return false
	}
	target, _, _ := strings.Cut(c.Link, "#")
	if !tree.IsProse(target) {
		target = strings.TrimSuffix(target, "/") + ".md" // a site's route
	}
	name, _ := records.ParseName(path.Base(target))
	if name.Number != c.Number || name.Slug == "" {
		return false
	}
	if titled := withSlug(c.File.Logs, name); titled != nil {
		return titled.Family() != c.Family()
	}
	mayBeMeant := func(r *records.Record) bool { return r.Slug == "" || shareWord(r.Slug, name.Slug) }
	return c.resolves() && !slices.ContainsFunc(c.Records, mayBeMeant)
}

// pathNamesAnother is [linkNamesAnother] for a path that follows the id: "ADR-7, docs/adr/0007-queue.md".
func pathNamesAnother(c Citation) bool {
	const reach = len(" (see `")
	paths := c.File.paths
	next, _ := slices.BinarySearchFunc(paths, c.End, func(p scan.Path, offset int) int { return p.Start - offset })
	if next == len(paths) || paths[next].Start > c.End+reach || paths[next].Name.Number != c.Number {
		return false
	}
	isCited := func(r *records.Record) bool { return r.Slug == paths[next].Name.Slug }
	if paths[next].IsURL() || slices.ContainsFunc(c.Records, isCited) {
		return false
	}
	titled := withSlug(c.File.Logs, paths[next].Name)
	return titled != nil && titled.Family() != c.Family()
}

func shareWord(a, b string) bool {
	others := fold(b)
	return slices.ContainsFunc(fold(a), func(word string) bool { return slices.Contains(others, word) })
}

// inSeparateArchive reports whether a record is in an archive with its own numbers.
// Whoever gives the path to one knows that it is there.
func (r *Resolver) inSeparateArchive(record *records.Record) bool {
	if u := r.repo.Upstream(record.Log.Upstream); u != nil {
		return record.Log != u.Log
	}
	return !slices.Contains(r.logsAt[record.Log.Root], record.Log)
}

// sharesArchiveWith reports whether the file was archived along with a record of that number,
// as archive/v1/cart.go was with archive/v1/docs/adr/0007-cache.md.
func (f *File) sharesArchiveWith(id scan.ID) bool {
	for _, log := range f.Logs {
		for _, old := range log.Archive.Lookup(id.Ref) {
			for dir := range tree.Enclosing(old.Path) {
				if tree.Within(f.Path, dir) && tree.FolderRole(dir).Has(tree.Archive) {
					return true
				}
			}
		}
	}
	return false
}

// outer returns a log that has the number, for choice one around the file, or nil.
func (r *Resolver) outer(f *File, ref records.Ref) *records.Log {
	for dir := range tree.Enclosing(f.Path) {
		for _, log := range slices.Backward(r.logsAt[dir]) {
			if len(log.Lookup(ref)) > 0 {
				return log
			}
		}
	}
	for _, log := range r.logsWith[ref.Family()] {
		if len(log.Lookup(ref)) > 0 {
			return log
		}
	}
	return nil
}
