package cite

// This file follows the links and paths that lead into an upstream's repository.

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// linkedUpstream returns the upstream whose repository a URL or a path in a file leads into, and the rest of it.
// That of a URL has the site's own folders before the file's: "blob/main/adr/0007-cache.md".
func (r *Resolver) linkedUpstream(f *File, link string) (*records.Upstream, string) {
	link, _, _ = strings.Cut(link, "#")
	if link == "" {
		return nil, ""
	}
	for _, u := range r.upstreams {
		if rest, ok := r.cutRepository(u, f, link); ok {
			return u, rest
		}
	}
	return nil, ""
}

func (r *Resolver) cutRepository(u *records.Upstream, f *File, link string) (rest string, ok bool) {
	if strings.Contains(link, "://") {
		return giturl.Within(link, u.Address())
	}
	// A checkout that is not declared is taken to lie beside this one, where a clone would put it.
	checkout := "../" + path.Base(giturl.Identity(u.Origin.Address))
	if u.Origin.Checkout != "" {
		checkout = tree.Relative(r.repo.Root, u.Origin.Checkout)
	}
	for _, start := range []string{path.Dir(f.Path), "."} {
		if rest, ok := strings.CutPrefix(path.Join(start, filepath.ToSlash(link)), checkout+"/"); ok {
			return rest, true
		}
	}
	return "", false
}

// followUpstream is [Resolver.followPaths] for one path. It reports false if that leads into no upstream.
func (r *Resolver) followUpstream(f *File, p scan.Path, cites bool) bool {
	u, rest := r.linkedUpstream(f, p.Text)
	if u == nil {
		return false
	}
	file, exists := pageOf(u, rest)
	record := u.At(file)
	_, logDir := source.Unmounted(u.Log.Dir)
	if !exists && p.Name.Number != "" && strings.Contains("/"+rest, path.Clean("/"+logDir)) {
		record = r.meantInUpstream(f, p, u.Log, cites)
	}
	if record != nil && record.Log == u.Log {
		f.noteLabel(p, record)
		if cites {
			f.citePath(p, record)
		}
	}
	return true
}

// pageOf returns the longest end of a path that is a page of an upstream. Only that tells where a branch's name ends.
func pageOf(u *records.Upstream, rest string) (file string, exists bool) {
	for more := true; more; _, rest, more = strings.Cut(rest, "/") {
		for _, ending := range impliedEndings {
			if u.Has(rest + ending) {
				return rest + ending, true
			}
		}
	}
	return "", false
}

// meantInUpstream returns the record that a path to no file of an upstream's log meant, and notes what is wrong.
// A link to an old commit may be right for that commit.
func (r *Resolver) meantInUpstream(f *File, p scan.Path, log *records.Log, cites bool) *records.Record {
	record := withSlug([]*records.Log{log}, p.Name)
	if numbered := log.Find(p.Name.Ref); record == nil && len(numbered) > 0 {
		record = numbered[0]
	}
	followsFiles := !p.IsURL() || defaultBranchURL().MatchString(p.Text)
	switch {
	case record == nil && cites && !f.hasIDOnLine(p):
		f.Citations = append(f.Citations, r.inUpstream(f.MentionAt(p), log))
	case followsFiles && tree.IsProse(p.Text) && (record != nil || !cites):
		f.DeadLinks = append(f.DeadLinks, DeadLink{Path: p, Record: record})
	}
	return record
}
