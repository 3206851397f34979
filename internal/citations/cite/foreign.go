package cite

// This file tells another project's records from ours.

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A project is what a repository calls itself and its dependencies.
type project struct {
	own          []string // "owner/name", in lower case
	name         string   // of its folder
	dependencies []string // slugs with at least two words, such as "cosmos-sdk"
}

// "url = git@example.com:acme/shop.git", in git's configuration.
var remoteURL = lazy.Regexp(`(?m)^\s*url = .*[:/](?P<repository>[\w.-]+/[\w.-]+?)(?:\.git)?/?$`)

func (r *Resolver) readProject() project {
	p := project{name: outline.Slug(filepath.Base(r.repo.Root))}
	if f, err := disk.Read(r.repo.Root, ".git/config", disk.MaxConfig); err == nil {
		p.addRemote(f.Text)
	}
	if f, err := r.repo.Read("go.mod", disk.MaxConfig); err == nil {
		p.addModule(f.Text)
	}
	return p
}

// addRemote notes the name that the first remote gives the repository.
func (p *project) addRemote(gitConfig string) {
	remote := remoteURL()
	if groups := remote.FindStringSubmatch(gitConfig); groups != nil {
		p.own = append(p.own, strings.ToLower(groups[remote.SubexpIndex("repository")]))
	}
}

// addModule notes the names of a Go module and of those that it requires.
func (p *project) addModule(goMod string) {
	mod, err := modfile.ParseLax("go.mod", []byte(goMod), nil)
	if err != nil || mod.Module == nil {
		return
	}
	p.own = append(p.own, repositoryOf(mod.Module.Mod.Path))
	for _, required := range mod.Require {
		repository := repositoryOf(required.Mod.Path)
		name := path.Base(repository)
		// A one-word name such as "log" or "errors" is also plain English.
		if strings.Contains(name, "-") && !slices.Contains(p.own, repository) {
			p.dependencies = append(p.dependencies, outline.Slug(name))
		}
	}
}

// repositoryOf returns "acme/shop" for the module example.com/Acme/shop/v2.
func repositoryOf(module string) string {
	parts := strings.Split(strings.ToLower(module), "/")
	if len(parts) > 1 {
		parts = parts[1:] // the host
	}
	return path.Join(parts[:min(2, len(parts))]...)
}

// linksToOtherSite reports whether the id is a link to another project, or its comment or paragraph
// gives such a URL for its number:
//
//	Follows ADR-7, https://example.com/their/adr/0007-cache.md
func (c Citation) linksToOtherSite() bool {
	f := c.File
	if u, _ := f.resolver.linkedUpstream(f, c.Link); u != nil || (c.named != nil && c.Link == "") {
		return false
	}
	if c.Link != "" || c.ByPath {
		return strings.Contains(c.Link, "://") && !f.resolver.isOurs(c.Link)
	}
	return slices.ContainsFunc(f.paths, func(p scan.Path) bool {
		if !p.IsURL() || p.Name.Family() != c.Family() || f.resolver.isOurs(p.Text) {
			return false
		}
		passage := f.Passage(c.Start)
		return passage.Start <= p.Start && p.Start < passage.End && !followsEarlierMention(p, c)
	})
}

// followsEarlierMention reports whether a URL belongs to an earlier id on the
// citation's line, as in "their ADR-7 (URL) and our ADR-7".
func followsEarlierMention(url scan.Path, c Citation) bool {
	const reach = 60
	earlierInLine := url.Start < c.Start && !strings.Contains(c.File.Text[url.Start:c.Start], "\n")
	return earlierInLine && strings.Contains(c.File.Before(url.Start, reach), "ADR")
}

// namesOtherProject reports whether the id, or the words beside it, say whose record it is.
func (c Citation) namesOtherProject() bool {
	r := c.File.resolver
	if c.ByPath || c.named != nil || r.linked(c.File, c.Link) != nil {
		return false
	}
	usesID := func(log *records.Log) bool { return log.Uses(c.Ref) }
	hasOtherOwner := (c.Owner != "" || c.Series != "") && !slices.ContainsFunc(c.File.Logs, usesID) // ORG-ADR-7
	return hasOtherOwner || r.namesOwner(c) || r.namesRepository(c)
}

// namesRepository reports whether the words after an id are like "in the billing repository".
func (r *Resolver) namesRepository(c Citation) bool {
	const reach, longestName = 200, 3
	near := c.File.After(c.End, reach)
	mayName := strings.Contains(near, "repo") || strings.Contains(near, "project")
	if !mayName || !fold(withoutTargets(near)).opensWith(whereabouts) {
		return false // which spares most pages a parse
	}
	_, text := c.around()
	place, ok := fold(text).cut(whereabouts)
	for n := 1; ok && n < len(place) && n <= longestName && place[n-1] != pause; n++ {
		if name := place[:n]; place[n:].opensWith(repositories) {
			return !name.has(ownNames) && !r.isOwnName(strings.Join(name, "-"))
		}
	}
	return false
}

func (r *Resolver) isOwnName(slug string) bool {
	isNamedSo := func(own string) bool { return outline.Slug(path.Base(own)) == slug }
	return slug == r.project().name || slices.ContainsFunc(r.project().own, isNamedSo)
}

// isOurs reports whether a URL is in this repository, or ends in the name of one of its records.
func (r *Resolver) isOurs(url string) bool {
	url, _, _ = strings.Cut(url, "#")
	// Any project may have an adr-007.md, so only a name with a title in it counts.
	hasTitle := func(record *records.Record) bool { return record.Slug != "" }
	return slices.ContainsFunc(r.sameName(url), hasTitle) || r.inRepository(url)
}

// inRepository reports whether a URL holds this repository's "/owner/name/".
func (r *Resolver) inRepository(url string) bool {
	url = strings.ToLower(url)
	return slices.ContainsFunc(r.project().own, func(name string) bool { return strings.Contains(url, "/"+name+"/") })
}

// earlierIDs matches the end of a slug, from an owner's name on: the
// "-s-adr-1-and" that "cosmos-sdk's ADR-1 and ADR-2" has before ADR-2.
var earlierIDs = lazy.Regexp(`(?:-s)?(?:-adrs?(?:-?\d+)+(?:-and|-or)?)*$`)

// namesOwner reports whether the words before a citation name another project,
// as in "Cosmos SDK's ADR-7".
func (r *Resolver) namesOwner(c Citation) bool {
	owners := r.possibleOwners(c)
	if len(owners) == 0 {
		return false
	}
	const reach = 80
	before := "-" + outline.Slug(c.File.Text[max(0, c.Start-reach):c.Start])
	bareNumber := c.Start == c.Digits.Start // the 2 of "ADRs 1 and 2"
	if bareNumber || !c.resolves() {
		before = earlierIDs().ReplaceAllString(before, "")
	}
	before = strings.TrimSuffix(before, "-s") // a possessive
	return slices.ContainsFunc(owners, func(owner string) bool {
		return owner != "" && strings.HasSuffix(before, "-"+owner)
	})
}

// possibleOwners returns, as slugs, the other projects whose record a citation could mean.
func (r *Resolver) possibleOwners(c Citation) []string {
	var owners []string
	for _, log := range c.File.Logs {
		for _, declared := range log.Config.Cite.Foreign {
			owners = append(owners, outline.Slug(declared.Text))
		}
	}
	if c.Outer != nil && tree.Within(c.File.Path, c.Outer.Root) { // a nested project may name the one around it
		owners = append(owners, r.project().name, outline.Slug(path.Base(c.Outer.Root)))
	}
	for _, dependency := range r.project().dependencies {
		// "the rate-limit ADR-7" may describe our own record, which an SDK's name does not.
		if !c.resolves() || strings.HasSuffix(dependency, "-sdk") {
			owners = append(owners, dependency)
		}
	}
	return owners
}
