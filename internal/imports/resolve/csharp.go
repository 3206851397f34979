package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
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
		c.projects[path.Dir(file)] = true
	}
	for _, file := range r.ownFiles(ofFamily(find.CSharp)) {
		for _, imp := range r.scan(file).Imports {
			if project := c.projectOf(file); imp.Global {
				c.globals[project] = append(c.globals[project], Shared{File: file, Import: imp})
			}
		}
	}
	return c
}

// SharedWith returns the imports that other files make for a file.
func (r *Resolver) SharedWith(file string) []Shared {
	c, ok := r.languages[find.FamilyOf(file)]().(*csharp)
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
	return c.library(imp, isBelowAny(imp.Name, dotNetStandard()), false)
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
		return append(c.mentioned(file, name), c.library(imp, isBelowAny(name, dotNetStandard()), true)...), true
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
