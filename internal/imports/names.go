package imports

// This file answers those who read a file's code for themselves, and need to know what its imports mean.

import (
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

// Resolve returns what one of a file's imports leads to.
func (g *Graph) Resolve(file string, imp find.Import) []resolve.Target {
	return g.resolver.Resolve(file, imp)
}

// SharedWith returns the imports that other files make for a file, as C#'s "global using" does.
func (g *Graph) SharedWith(file string) []find.Import {
	if find.FamilyOf(file) != find.CSharp {
		return nil
	}
	var list []find.Import
	for _, shared := range g.resolver.SharedWith(file) {
		list = append(list, shared.Import)
	}
	return list
}

// IsTest reports whether a whole file is compiled only for tests, as one of Rust's may be.
func (g *Graph) IsTest(file string) bool { return g.resolver.IsTest(file) }

// Extended returns the file that the "extends" of a tsconfig names, or "" if it is a library's or is generated.
func (g *Graph) Extended(file, name string) string { return g.resolver.Extended(file, name) }

// IsLibrary reports whether a word is the name of a module of a file's language, or of a declared dependency.
func (g *Graph) IsLibrary(file, word string) bool { return g.resolver.IsLibrary(file, word) }
