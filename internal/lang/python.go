package lang

import "strings"

// Python is the entry of that language.
var Python = register(Language{
	Name:         "Python",
	Kind:         Program,
	extensions:   ".py .pyi",
	interpreters: "python pypy uv",
	syntax: []form{
		lineComment("#"),
		pythonString(`"""`), pythonString(`'''`), pythonString(`"`), pythonString(`'`),
	},
	tests:       stems("test_*", "*_test", "conftest", "test", "tests"), // pytest's, and Django's tests.py
	packageDocs: names{"__init__.py"},

	// "default_store = Store()"
	declarations: usualDeclarationsAnd(`^(?P<name>\w+)\s*(?::[^=]+)?=[^=]`),
})

// pythonString returns the form of the strings in one kind of quotes, whatever their prefix.
func pythonString(quotes string) form {
	// Even in a raw string, a backslash keeps a quote from closing it.
	plain := quoting{close: quotes, multiline: len(quotes) > 1}
	rawFormatted := plain
	rawFormatted.hole = "{"
	rawFormatted.hasFormat = true
	rawFormatted.escapes = []string{"{{"}
	formatted := rawFormatted
	formatted.escapes = []string{"{{", `\N{`}

	return form{open: quotes, read: func(l *lexer) bool {
		prefix := lastWord(l.before())
		switch strings.ToLower(prefix) {
		case "f", "t":
			return l.literal(&formatted)
		case "fr", "rf", "tr", "rt":
			return l.literal(&rawFormatted)
		case "", "r", "u":
			return readStringOrDocstring(l, &plain, l.pos-len(prefix))
		}
		return l.literal(&plain)
	}}
}

// readStringOrDocstring reads a string whose prefix is at start. One that is a statement of its own is a comment.
func readStringOrDocstring(l *lexer, q *quoting, start int) bool {
	tokens := len(l.tokens)
	l.literal(q)
	if l.brackets > 0 {
		return true
	}
	before := strings.TrimRight(l.text[:start], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	isContinuation := strings.HasSuffix(before, "\\\n") && !endsInComment(l.tokens[:tokens], len(before)-1)
	followsHeader := q.multiline && strings.HasSuffix(before, ":") // class Full(Error): """No room."""
	after := strings.TrimLeft(l.text[l.pos:], " \t")
	endsLine := after == "" || after[0] == '\n' || after[0] == '#'

	if endsLine && (followsHeader || (startsLine && !isContinuation)) {
		l.tokens = l.tokens[:tokens]
		l.addComment(start)
	}
	return true
}

// endsInComment reports whether the last of some tokens is a comment that ends at offset.
func endsInComment(tokens []token, offset int) bool {
	return len(tokens) > 0 && tokens[len(tokens)-1].isComment && tokens[len(tokens)-1].End == offset
}
