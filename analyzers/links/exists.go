package links

// This file holds the doubts that keep a path from being called dead.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// isListed reports whether the repository has a file or a folder, even if a sparse checkout leaves it out.
func isListed(repo *records.Repo, name string) bool {
	return repo.Has(name) || len(tree.Below(repo.Files, name)) > 0
}

// mayExist reports whether a path leads somewhere, or to where the list of files does not reach.
func mayExist(repo *records.Repo, name string) bool {
	leavesRepository := name == ".." || strings.HasPrefix(name, "../") // "../../../issues/7"
	if leavesRepository || isListed(repo, name) || len(repo.Gaps) > 0 {
		return true
	}
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if repo.Has(dir) {
			return true // git lists a submodule, or a link to a folder, like a file
		}
	}
	for _, skipped := range repo.Skipped {
		if tree.Within(name, skipped.Path) {
			return true
		}
	}
	return tree.Ignored(repo.Root, name)
}

var (
	// "path/to/x.md", "NNNN-title.md", "{{ base }}/x.md", "src/.../x.go", "./foo.md".
	placeholder = pattern.New(`[{}<>*$…\\|]|\.\.\.|NNN|XXX|YYYY|(?i:path/to|xxxx|` +
		`(?:^|[/-])(?:foo|bar|todo|tbd|url|link|slug|title|example|filename|placeholder)(?:\.\w+)?$)`)

	// "www.example.com", "example.com/docs", "someone@example.com", "~/notes".
	otherPlace = pattern.New(`^www\.|^[\w.-]+\.(?:com|org|net|io|dev)(?:/|$)|^[^/]*@|^~`)
)

func isPlaceholder(text string) bool { return placeholder.Matches(text) }

// isPath reports whether a link's target is meant as a path. The "x" of "handlers[i](x)" is not.
func isPath(target string) bool {
	isFormula := strings.Contains(target, "=") // "[0,1](tie=0.5)"
	return strings.ContainsAny(target, "./") && !isFormula && !otherPlace.Matches(target)
}

// siteSettings are how the names of the files begin that set up a site generator.
var siteSettings = []string{
	"mkdocs.", "docusaurus.config.", "hugo.", "_config.yml", "book.toml", "astro.config.", "conf.py",
	"docfx.json", "antora.yml", "docs.json", "mint.json", ".log4brains.", "_index.md", "next.config.",
}

func hasSite(repo *records.Repo) bool {
	return slices.ContainsFunc(repo.Files, func(file string) bool {
		name := path.Base(file)
		setsUpSite := slices.ContainsFunc(siteSettings, func(start string) bool { return strings.HasPrefix(name, start) })
		return setsUpSite || strings.Contains(file, "press/config.") // .vitepress, .vuepress
	})
}

// mayBeRoute reports whether a link that names no file may work on a site that is built from the pages.
func mayBeRoute(repo *records.Repo, page, target string) bool {
	file := path.Join(path.Dir(page), target)
	for _, folder := range []string{"public", "static"} { // which a site serves from its root
		if repo.Has(folder + "/" + path.Clean(target)) {
			return true
		}
	}
	pageAsFolder := strings.TrimSuffix(page, path.Ext(page))
	switch path.Ext(file) {
	case ".md", ".mdx":
		return false
	case "", ".html":
		stem := strings.TrimSuffix(file, ".html")
		return repo.Has(stem+".md") || repo.Has(stem+".mdx") || hasSite(repo)
	}
	return repo.Has(file+".md") || (repo.Has(path.Join(pageAsFolder, target)) && hasSite(repo))
}
