package lang

import (
	"slices"
	"strings"
)

// CSharp is the entry of C#.
var CSharp = register(Language{
	Name:       "C#",
	Kind:       Program,
	extensions: ".cs",
	syntax: []form{
		slashes, slashStar, character,
		{open: `"`, read: readCSharpString},

		// These directives take free text.
		{open: "#region", read: readRestOfLine},
		{open: "#endregion", read: readRestOfLine},
		{open: "#warning", read: readRestOfLine},
		{open: "#error", read: readRestOfLine},
	},
	tests:        isDotNetTest,
	declarations: usualDeclarations,
})

// readCSharpString reads a plain, a @"verbatim" or a """raw""" string. A $ before any of them lets it have holes.
func readCSharpString(l *lexer) bool {
	prefix := trailing(l.before(), "$@")
	dollars := min(strings.Count(prefix, "$"), longestDelimiter)
	q := quoting{close: `"`, hole: strings.Repeat("{", dollars), hasFormat: true, escapes: []string{"{{"}}
	switch {
	case strings.Contains(prefix, "@"):
		q.multiline, q.raw = true, true
		q.escapes = append(q.escapes, `""`)
	case l.at(`"""`):
		opener := l.text[l.pos:min(len(l.text), l.pos+longestDelimiter)]
		q.close = strings.TrimSuffix(opener, strings.TrimLeft(opener, `"`))
		q.multiline, q.raw = true, true
		q.escapes = nil
	}
	return l.literal(&q)
}

// isDotNetTest knows a test by its project, as in Shop.Tests/Cart.cs, or by a name such as CartTests.cs.
func isDotNetTest(dir, stem string) bool {
	projects := names{"*.Test", "*.Tests", "*UnitTests", "*IntegrationTests", "*FunctionalTests"}
	return strings.HasSuffix(stem, "Tests") || slices.ContainsFunc(strings.Split(dir, "/"), projects.match)
}
