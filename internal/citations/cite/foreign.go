package cite

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// A project is what a repository calls itself and its dependencies.
type project struct {
	own          []string // "owner/name", in lower case
	name         string   // of its folder
	dependencies []string // slugs with at least two words, such as "cosmos-sdk"
}

var remoteURL = lazy.Regexp(`(?m)^\s*url = .*[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)

func (r *Resolver) readProject() project {
	p := project{name: markdown.Slug(filepath.Base(r.repo.Root))}
	if f, err := disk.Read(r.repo.Root, ".git/config", disk.MaxConfig); err == nil {
		if m := remoteURL().FindStringSubmatch(f.Text); m != nil {
			p.own = append(p.own, strings.ToLower(m[1]))
		}
	}
	f, err := r.repo.Read("go.mod", disk.MaxConfig)
	if err != nil {
		return p
	}
	mod, err := modfile.ParseLax("go.mod", []byte(f.Text), nil)
	if err != nil || mod.Module == nil {
		return p
	}
	hosted := func(module string) string {
		parts := strings.Split(strings.ToLower(module), "/")
		return path.Join(parts[min(1, len(parts)-1):min(3, len(parts))]...)
	}
	p.own = append(p.own, hosted(mod.Module.Mod.Path))
	for _, req := range mod.Require {
		// A one-word name such as "log" or "errors" is also plain English.
		if name := hosted(req.Mod.Path); !slices.Contains(p.own, name) && strings.Contains(path.Base(name), "-") {
			p.dependencies = append(p.dependencies, markdown.Slug(path.Base(name)))
		}
	}
	return p
}

// foreign reports whether a citation means another project's record.
func (r *Resolver) foreign(c Citation, paths []scan.Path) bool {
	if strings.Contains(c.Link, "://") {
		return !r.isOurs(c.Link)
	}
	f := c.File
	passage := source.Span{End: len(f.Text)}
	for _, p := range paths {
		if !p.IsURL() || p.Name.Family() != c.Family() || r.isOurs(p.Text) {
			continue
		}
		if len(c.Records) > 0 {
			passage = f.Passage(c.Start)
		}
		if passage.Start <= p.Start && p.Start < passage.End && (len(c.Records) == 0 || !r.ownedElsewhere(c, p)) {
			return true
		}
	}
	return r.namesOwner(c)
}

// ownedElsewhere reports whether a URL belongs to another mention, as in
// "their ADR-7 (URL) and our ADR-7".
func (r *Resolver) ownedElsewhere(c Citation, p scan.Path) bool {
	return p.Start < c.Start && strings.Contains(c.File.Before(p.Start, 60), "ADR") && !strings.Contains(c.File.Text[p.Start:c.Start], "\n")
}

// isOurs reports whether a URL names a file that is also one of this repository's records.
func (r *Resolver) isOurs(url string) bool {
	url, _, _ = strings.Cut(url, "#")
	base := path.Base(url)
	for _, name := range []string{base, base + ".md"} {
		for _, record := range r.repo.Named(name) {
			if record.Slug != "" || r.inRepository(url) {
				return true
			}
		}
	}
	return r.inRepository(url)
}

func (r *Resolver) inRepository(url string) bool {
	return slices.ContainsFunc(r.project().own, func(name string) bool { return strings.Contains(strings.ToLower(url), "/"+name+"/") })
}

// Further ids, and the words that join them, between an owner's name and the citation.
var between = lazy.Regexp(`(?:-s)?(?:-adrs?(?:-?\d+)+(?:-and|-or)?)*$`)

// namesOwner reports whether the words before a citation name another project.
func (r *Resolver) namesOwner(c Citation) bool {
	var names []string
	for _, log := range c.File.Logs {
		for _, w := range log.Config.Cite.Foreign {
			names = append(names, markdown.Slug(w.Text))
		}
	}
	if c.Outer != nil {
		names = append(names, r.project().name, markdown.Slug(path.Base(c.Outer.Root)))
	}
	if len(names)+len(r.project().dependencies) == 0 {
		return false
	}
	const reach = 80
	before := "-" + markdown.Slug(c.File.Text[max(0, c.Start-reach):c.Start])
	if len(c.Records) == 0 || c.Start == c.Digits.Start {
		before = between().ReplaceAllString(before, "")
	}
	before = strings.TrimSuffix(before, "-s") // "cosmos-sdk's"
	named := func(name string) bool { return name != "" && strings.HasSuffix(before, "-"+name) }
	return slices.ContainsFunc(names, named) || slices.ContainsFunc(r.project().dependencies, func(name string) bool {
		return named(name) && (len(c.Records) == 0 || strings.HasSuffix(name, "-sdk"))
	})
}
