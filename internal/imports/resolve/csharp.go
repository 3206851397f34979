package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/records/source"
)

type csharp struct {
	*index
	projects map[string]bool     // the folders that have a .csproj
	globals  map[string][]Shared // by project
}

// Shared is an import that one file makes for others, as C#'s "global using" does.
type Shared struct {
	File string
	find.Import
}

func newCSharp(r *Resolver) *csharp {
	c := &csharp{index: newIndex(r, find.CSharp), projects: map[string]bool{}, globals: map[string][]Shared{}}
	for _, file := range r.ownFiles(func(file string) bool { return path.Ext(file) == ".csproj" }) {
		dir := path.Dir(file)
		c.projects[dir] = true
		c.globals[dir] = append(c.globals[dir], c.usingItems(file)...)
		for above := range tree.Enclosing(dir) {
			if props := path.Join(above, "Directory.Build.props"); r.has(props) {
				c.globals[dir] = append(c.globals[dir], c.usingItems(props)...)
				break
			}
		}
	}
	for _, file := range r.ownFiles(ofFamily(find.CSharp)) {
		for _, imp := range r.scan(file).Imports {
			if imp.Global {
				project := c.projectOf(file)
				c.globals[project] = append(c.globals[project], Shared{File: file, Import: imp})
			}
		}
	}
	return c
}

// usingItems returns the <Using Include="…"/> items of a project, each of which is a "global using".
func (c *csharp) usingItems(project string) []Shared {
	var items []Shared
	for _, group := range settings.At(c.config(project).Value, "Project", "ItemGroup").Each() {
		for _, item := range group.Get("Using").Each() {
			span := source.Span{Start: item.Pos.Offset, End: item.Pos.Offset + len("<Using")}
			imp := find.Import{Span: span, Statement: span, Name: item.Get("Include").String(), Global: true}
			imp.Wildcard = item.Get("Alias") == nil
			if imp.Name != "" {
				items = append(items, Shared{File: project, Import: imp})
			}
		}
	}
	return items
}

// SharedWith returns the imports that other files make for a file.
func (r *Resolver) SharedWith(file string) []Shared {
	c, ok := r.languages[r.FamilyOf(file)]().(*csharp)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.globals[c.projectOf(file)]), func(s Shared) bool { return s.File == file })
}

// projectOf returns the folder of a file's project. A file with none stands with those beside it.
func (c *csharp) projectOf(file string) string {
	for dir := range tree.Enclosing(path.Dir(file)) {
		if c.projects[dir] {
			return dir
		}
	}
	return path.Dir(file)
}

func (c *csharp) resolve(file string, imp find.Import) []Target {
	if imp.Inline && !startsUpper(imp.Name) && c.packages[firstSegments(imp.Name, 2)] == nil {
		return nil // a member of a variable
	}
	// Within Shop.Web, the name Db.Pool may be Shop.Web.Db.Pool, Shop.Db.Pool or itself.
	for scope := imp.Scope; ; scope = scope[:max(0, strings.LastIndexByte(scope, '.'))] {
		name := strings.TrimPrefix(scope+"."+imp.Name, ".")
		if targets, found := c.declaredAs(file, imp, name, len(scope)); found {
			return targets
		}
		if scope == "" {
			break
		}
	}
	return []Target{c.library(imp)}
}

// library returns the target for a name that no file declares.
func (c *csharp) library(imp find.Import) Target {
	switch {
	case isBelowAny(imp.Name, dotNetStandard()):
		return outside(Standard, imp.Name)
	case !imp.Inline || c.imported[firstSegments(imp.Name, 2)]:
		return outside(External, imp.Name)
	}
	return outside(Guessed, imp.Name)
}

func (c *csharp) declaredAs(file string, imp find.Import, name string, scopeLength int) (targets []Target, found bool) {
	if imp.Inline || c.packages[name] == nil {
		targets = c.declaration(file, name, scopeLength)
		return targets, targets != nil
	}
	isOwnLine := slices.ContainsFunc(c.scan(file).Imports, func(own find.Import) bool {
		return own.Span == imp.Span && own.Name == imp.Name
	})
	// Projects put their extension methods in the framework's namespaces, which stay the framework's.
	isFramework := isBelowAny(name, dotNetFramework())
	switch {
	case isFramework:
		return append(c.mentioned(file, name), c.library(imp)), true
	case !isOwnLine:
		return c.mentioned(file, name), true
	}
	targets = c.whole(file, name)
	return targets, targets != nil
}

var (
	dotNetStandard  = wordSet("System Microsoft.CSharp Microsoft.VisualBasic Microsoft.Win32")
	dotNetFramework = wordSet("System Microsoft.AspNetCore Microsoft.EntityFrameworkCore Microsoft.Extensions")
)
