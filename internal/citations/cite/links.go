package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A DeadLink is a path to a record that is not there.
type DeadLink struct {
	scan.Path
	Record *records.Record // the one with that file name, or else that number; may be nil
	Repair string          // what to write instead, if the record has only moved
}

// Only a link to the default branch follows the files; a pinned one cannot die.
var defaultBranch = lazy.Regexp(`^(.*/(?:blob|tree)/(?:main|master|HEAD)/)(.*)$`)

// followPaths notes each dead path and, if cites is set, each live one as a citation.
func (r *Resolver) followPaths(f *File, paths []scan.Path, cites bool) {
	for _, p := range paths {
		if !f.Speaks(p.Start) {
			continue
		}
		site, name := "", p.Text
		if p.IsURL() {
			m := defaultBranch().FindStringSubmatch(p.Text)
			if m == nil || !r.inRepository(p.Text) {
				continue
			}
			site, name = m[1], "/"+m[2]
		}
		record, exists := r.locate(f, name, p)
		switch {
		case record != nil && cites && !r.shelved(record):
			r.citePath(f, p, record)
		case !exists && r.meansRecord(f, p, name):
			f.DeadLinks = append(f.DeadLinks, r.deadLink(f, p, site, name))
		}
	}
}

// locate finds the file that a path means. A link must be right from its own
// page; a path in a sentence may start anywhere.
func (r *Resolver) locate(f *File, name string, p scan.Path) (record *records.Record, exists bool) {
	starts := []string{path.Dir(f.Path)}
	switch {
	case path.IsAbs(name):
		starts = []string{"."}
	case !p.Linked:
		starts = append(starts, ".")
	case !tree.IsProse(name):
		starts = append(starts, strings.TrimSuffix(f.Path, path.Ext(f.Path))) // a site serves each page as a folder
	}
	for _, start := range starts {
		for _, ext := range []string{"", ".md", ".mdx", "/README.md", "/index.md"} {
			if file := path.Join(start, name+ext); r.repo.Has(file) {
				return r.repo.At(file), true
			}
		}
	}
	if p.IsURL() || p.Linked && !path.IsAbs(name) {
		return nil, false
	}
	tail := path.Clean("/" + name)
	for _, candidate := range r.sameName(name) {
		if strings.HasSuffix("/"+strings.TrimSuffix(candidate.Path, path.Ext(candidate.Path)), strings.TrimSuffix(tail, path.Ext(candidate.Path))) ||
			strings.HasSuffix(tail, "/"+candidate.Path) && !p.Linked {
			return candidate, true
		}
	}
	return nil, false
}

// sameName returns the records with a path's file name, current ones first.
func (r *Resolver) sameName(name string) []*records.Record {
	found := slices.Concat(r.repo.Named(path.Base(name)), r.repo.Named(path.Base(name)+".md"))
	slices.SortStableFunc(found, func(a, b *records.Record) int {
		if a.Archived == b.Archived {
			return 0
		} else if a.Archived {
			return 1
		}
		return -1
	})
	return found
}

// meansRecord reports whether a path that leads nowhere was meant for one of our records.
func (r *Resolver) meansRecord(f *File, p scan.Path, name string) bool {
	hasExtension := tree.IsProse(name) || path.Ext(name) == ".toml"
	if !hasExtension && (!p.Linked || path.IsAbs(name)) {
		return false // a site's route, or a record's name cut short
	}
	if len(r.sameName(name)) > 0 {
		return true
	}
	target := path.Join(path.Dir(f.Path), name)
	if p.Linked && !path.IsAbs(name) && strings.HasPrefix(target, "../") || isPlaceholder(p.Name.Slug) ||
		!p.Linked && opensExample(f.Before(p.Start, 100)) {
		return false
	}
	return slices.ContainsFunc(r.repo.Logs, func(log *records.Log) bool { return len(log.Records) > 0 && r.fits(log, f, p, name) })
}

// fits reports whether a path is named like a log's records, and points to where they are.
func (r *Resolver) fits(log *records.Log, f *File, p scan.Path, name string) bool {
	last := log.Records[len(log.Records)-1]
	ours := p.Name.Marked && log.Uses(p.Name.Ref)
	inFolder := strings.Contains("/"+path.Dir(name)+"/", "/"+path.Base(log.Dir)+"/")
	switch {
	case (p.Name.Number == "") != (last.Number == ""):
		return false
	case p.Linked:
		return ours || inFolder || tree.Within(path.Join(path.Dir(f.Path), name), log.Dir)
	case !strings.Contains(name, "/") && log.Dir != ".":
		return ours && last.Marked && p.Name.Slug != "" && !f.handlesIDs()
	case tree.Within(name, log.Dir):
		return inFolder && len(tree.Below(r.repo.Files, path.Dir(name))) > 0 // or the layout is only imagined
	}
	return inFolder && strings.HasPrefix(strings.TrimLeft(name, "./"), strings.TrimPrefix(log.Dir, log.Root+"/"))
}

func isPlaceholder(slug string) bool {
	return slices.Contains(strings.Fields("title slug name foo bar x xxx example my-decision short-title title-with-dashes your-title"), markdown.Slug(slug))
}

func (r *Resolver) citePath(f *File, p scan.Path, record *records.Record) {
	start, end := source.LineBegin(f.Text, p.Start), source.LineEnd(f.Text, p.Start)
	// [ADR-7](0007-x.md) is one citation.
	i, _ := slices.BinarySearchFunc(f.Citations[:f.ids], start, func(c Citation, start int) int { return c.Start - start })
	for ; i < f.ids && f.Citations[i].Start < end; i++ {
		if slices.Contains(f.Citations[i].Records, record) {
			return
		}
	}
	id := scan.ID{Ref: record.Ref, Span: p.Span}
	f.Citations = append(f.Citations, Citation{ID: id, File: f, Text: record.ID, Records: []*records.Record{record}, ByPath: true})
}

func (r *Resolver) deadLink(f *File, p scan.Path, site, name string) DeadLink {
	dead := DeadLink{Path: p}
	if same := r.sameName(name); len(same) > 0 {
		dead.Record = same[0]
		if len(same) == 1 {
			dead.Repair = spell(f, p, site, name, same[0].Path)
		}
		return dead
	}
	for _, log := range f.Logs {
		if found := log.Find(p.Name.Ref); len(found) == 1 {
			dead.Record = found[0]
		}
	}
	return dead
}

// spell writes the path to a file in the manner of the path that it replaces.
func spell(f *File, p scan.Path, site, name, file string) string {
	if p.Linked || site != "" {
		file = strings.NewReplacer(" ", "%20", "#", "%23", "(", "%28", ")", "%29").Replace(file)
	}
	switch {
	case site != "":
		return site + file
	case path.IsAbs(name):
		return "/" + file
	case p.Linked || strings.HasPrefix(name, "."):
		relative := tree.Relative(path.Dir(f.Path), file)
		if strings.HasPrefix(name, "./") && !strings.HasPrefix(relative, "../") {
			return "./" + relative
		}
		return relative
	}
	return file
}
