package cite

// This file follows the paths in a file to the records that they mean.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A localPath is a path or URL that points into this repository.
type localPath struct {
	scan.Path
	from   *File  // where it is written
	site   string // of a URL, up to the repository's root
	target string // the rest; for a URL it starts with "/"
}

// isRooted reports whether the path starts at the root of the repository or of a site.
func (p localPath) isRooted() bool { return path.IsAbs(p.target) }

// isRelativeLink reports whether the path can only start at its own page.
func (p localPath) isRelativeLink() bool { return p.Linked && !p.isRooted() }

// fromPage returns where the path leads from the folder of its own page.
func (p localPath) fromPage() string { return path.Join(path.Dir(p.from.Path), p.target) }

// followPaths notes each dead path and, if cites is set, each live one as a citation.
func (r *Resolver) followPaths(f *File, cites bool) {
	type use struct {
		line   int // the offset at which it begins
		record *records.Record
	}
	live := map[use]bool{}
	for _, written := range f.paths {
		if f.isOnlyShown(written.Start) || r.followUpstream(f, written, cites) {
			continue
		}
		p, ok := r.localize(f, written)
		if !ok {
			continue
		}
		record, exists := r.locate(p)
		if record != nil {
			live[use{f.line(p.Start).Start, record}] = true
			f.noteLabel(written, record)
		}
		switch {
		case cites && record != nil && !r.inSeparateArchive(record):
			f.citePath(written, record)
		case !exists && r.meansRecord(p) && !r.namesOtherFile(p):
			f.DeadLinks = append(f.DeadLinks, r.deadLink(p))
		case !exists && cites:
			r.citeByNumber(p)
		}
	}
	// A redirect or a move gives the old path beside the new one.
	f.DeadLinks = slices.DeleteFunc(f.DeadLinks, func(dead DeadLink) bool {
		return !dead.Linked && live[use{f.line(dead.Start).Start, dead.Record}]
	})
}

// Only a link to the default branch follows the files; a pinned one cannot die.
//
//	https://example.com/acme/shop/blob/main/docs/adr/0007-cache.md
var defaultBranchURL = lazy.Regexp(`^(?P<site>.*/(?:blob|tree)/(?:main|master|HEAD)/)(?P<file>.*)$`)

// localize reports false for a URL that does not follow this repository's files.
func (r *Resolver) localize(f *File, p scan.Path) (localPath, bool) {
	if !p.IsURL() {
		return localPath{Path: p, from: f, target: p.Text}, true
	}
	url := defaultBranchURL()
	groups := url.FindStringSubmatch(p.Text)
	if groups == nil || !r.inRepository(p.Text) {
		return localPath{}, false
	}
	site := groups[url.SubexpIndex("site")]
	file := groups[url.SubexpIndex("file")]
	return localPath{Path: p, from: f, site: site, target: "/" + file}, true
}

// impliedEndings are what a site adds to a route to find its page.
var impliedEndings = []string{"", ".md", ".mdx", "/README.md", "/index.md"}

// locate finds the file that a path means, which need not be a record. A link
// must be right from its own page; a path in a sentence may start anywhere.
func (r *Resolver) locate(p localPath) (record *records.Record, exists bool) {
	routes := []string{p.target}
	if page, isBuilt := strings.CutSuffix(p.target, ".html"); isBuilt {
		routes = append(routes, page)
	}
	for _, start := range p.startingFolders() {
		for _, route := range routes {
			for _, ending := range impliedEndings {
				if file := path.Join(start, route+ending); r.exists(file) {
					return r.repo.At(file), true
				}
			}
		}
	}
	if p.IsURL() || p.isRelativeLink() {
		return nil, false
	}
	for _, candidate := range r.sameName(p.target) {
		if p.endsLike(candidate.Path) {
			return candidate, true
		}
	}
	return nil, false
}

// exists reports whether there is a file. A deleted record is listed until that is staged.
func (r *Resolver) exists(file string) bool {
	if !r.repo.Has(file) {
		return false
	}
	return r.repo.At(file) != nil || r.logAround(file) == nil || !r.repo.Gone(file)
}

// namesOtherFile reports whether a path is only the name of some file that is no record, as ADR-007-notes.md may be.
func (r *Resolver) namesOtherFile(p localPath) bool {
	isBareName := !p.Linked && !strings.Contains(p.target, "/")
	return isBareName && r.fileNames()[p.target]
}

func (r *Resolver) indexFileNames() map[string]bool {
	names := map[string]bool{}
	for _, file := range r.repo.Files {
		if name := path.Base(file); !names[name] {
			names[name] = r.exists(file)
		}
	}
	return names
}

// startingFolders returns the folders that a path may be relative to.
func (p localPath) startingFolders() []string {
	page := p.from.Path
	switch {
	case p.IsURL():
		return []string{"."}
	case p.isRooted():
		return foldersAround(page) // any of them may be a site's root
	case !p.Linked:
		return []string{path.Dir(page), "."}
	case !tree.IsProse(p.target):
		// A route such as ../0007-cache, on a site that serves each page as a folder.
		return []string{path.Dir(page), strings.TrimSuffix(page, path.Ext(page))}
	}
	return []string{path.Dir(page)}
}

// foldersAround returns ".", "docs" and "docs/adr" for "docs/adr/0007-cache.md".
func foldersAround(file string) []string {
	folders := []string{"."}
	for i, r := range file {
		if r == '/' {
			folders = append(folders, file[:i])
		}
	}
	return folders
}

// endsLike reports whether a path is the end of a file's, or the other way
// round. "adr/0007-x" and "shop/docs/adr/0007-x.md" both mean docs/adr/0007-x.md.
func (p localPath) endsLike(file string) bool {
	written := path.Clean("/" + p.target)
	file = "/" + file
	extension := path.Ext(file)
	omitsFolders := strings.HasSuffix(strings.TrimSuffix(file, extension), strings.TrimSuffix(written, extension))
	addsFolders := !p.Linked && strings.HasSuffix(written, file)
	return omitsFolders || addsFolders
}

// sameName returns the records with a path's file name, current ones first.
func (r *Resolver) sameName(target string) []*records.Record {
	name := path.Base(target)
	var current, archived []*records.Record
	for _, record := range slices.Concat(r.repo.Named(name), r.repo.Named(name+".md")) {
		if record.Archived {
			archived = append(archived, record)
		} else {
			current = append(current, record)
		}
	}
	return append(current, archived...)
}

// citePath notes a path as a citation, unless its line already cites the same
// record: [ADR-7](0007-x.md) is one citation.
func (f *File) citePath(p scan.Path, record *records.Record) {
	line := source.Span{Start: source.LineBegin(f.Text, p.Start), End: source.LineEnd(f.Text, p.Start)}
	if citesAny(f.Citations[:f.byID], line, record) || citesAny(f.Citations[f.byID:], line, record) {
		return
	}
	f.Citations = append(f.Citations, Citation{
		ID:      scan.ID{Ref: record.Ref, Span: p.Span},
		File:    f,
		Text:    record.ID,
		Records: []*records.Record{record},
		ByPath:  true,
	})
}

// MentionAt returns a path as a citation of no record, for the signs to read.
func (f *File) MentionAt(p scan.Path) Citation {
	c := Citation{ID: scan.ID{Ref: p.Name.Ref, Span: p.Span}, File: f, Text: p.Name.ID, ByPath: true}
	if p.IsURL() {
		c.Link = p.Text
	}
	return c
}
