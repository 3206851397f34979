package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// This file reads a path that leads to no file as a citation of its number.

// citeByNumber notes a path that leads to no file as a citation of its number. It is
// cut off, as docs/adr/0007 is, or it leads into a folder that is gone.
func (r *Resolver) citeByNumber(p localPath) {
	f := p.from
	if p.Name.Number == "" || p.IsURL() || p.isRooted() || !r.isInLogFolder(p) {
		return
	}
	var family []*records.Record
	for _, log := range f.Logs {
		if len(f.Logs) == 1 || p.isIn(log) {
			family = append(family, log.Find(p.Name.Ref)...)
		}
	}
	if titled := withSlug(f.Logs, p.Name); titled != nil {
		family = []*records.Record{titled}
	}
	switch {
	case len(family) > 0 && (p.Name.Slug == "" || strings.HasPrefix(family[0].Slug, p.Name.Slug)):
		f.citePath(p.Path, family[0])
	case len(family) == 0 && p.Name.Family() > 0 && r.outer(f, p.Name.Ref) == nil && !f.hasIDOnLine(p.Path):
		f.Citations = append(f.Citations, f.MentionAt(p.Path))
	}
}

// isIn reports whether a path's folder is a log's, or the end of it.
func (p localPath) isIn(log *records.Log) bool {
	return strings.HasSuffix("/"+log.Dir, path.Clean("/"+path.Dir(p.target)))
}

// isInLogFolder reports whether a path is in a log of this repository, or in a folder that may have been one.
func (r *Resolver) isInLogFolder(p localPath) bool {
	if !naming.IsLog(path.Base(path.Dir(p.target))) {
		return false
	}
	if slices.ContainsFunc(r.repo.Logs, p.isIn) {
		return true
	}
	// billing/docs/adr/0007-x.md is another repository's, unless this one has a folder named billing.
	top, _, _ := strings.Cut(strings.TrimPrefix(p.target, "./"), "/")
	isSubmodule := r.repo.Has(top)
	return top != ".." && !isSubmodule && (naming.HoldsDocs(top) || len(tree.Below(r.repo.Files, top)) > 0)
}

// hasIDOnLine reports whether an id on a path's line has the same number.
func (f *File) hasIDOnLine(p scan.Path) bool {
	line := f.line(p.Start)
	return slices.ContainsFunc(startingIn(f.Citations[:f.byID], line), func(c Citation) bool {
		return c.Number == p.Name.Number
	})
}
