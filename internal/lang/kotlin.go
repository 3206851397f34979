package lang

import "strings"

// Kotlin is the entry of that language.
var Kotlin = register(Language{
	Name:       "Kotlin",
	Kind:       Program,
	extensions: ".kt .kts",
	syntax: []form{
		slashes, nestedComment("/*", "*/"), character,
		kotlinString(quoting{close: `"`}),
		kotlinString(quoting{close: `"""`, multiline: true, raw: true, greedy: true}),
		{open: "`", read: skipQuotedName},
	},
	tests:        isJVMTest,
	declarations: usualDeclarations,
})

// kotlinString returns the form of a string. Its holes open with "${", or with as many dollars as stand before it.
func kotlinString(q quoting) form {
	return form{open: q.close, read: func(l *lexer) bool {
		dollars := min(len(trailing(l.before(), "$")), longestDelimiter)
		q := q
		q.hole = strings.Repeat("$", max(1, dollars)) + "{"
		return l.literal(&q)
	}}
}

// skipQuotedName moves past a name such as `doesn't read "/*"`, which is code.
func skipQuotedName(l *lexer) bool {
	l.skip("`")
	for l.pos < len(l.text) && !l.at("`") && !l.at("\n") {
		l.pos++
	}
	return l.skip("`")
}
