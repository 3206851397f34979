package lang

// This file holds TypeScript and JavaScript, which differ only in where JSX may stand.

import (
	"slices"
	"strings"
)

// TypeScript is the entry of that language, without JSX.
var TypeScript = register(Language{
	Name:         "TypeScript",
	Kind:         Program,
	extensions:   ".ts .mts .cts",
	interpreters: "bun deno ts-node tsx",
	syntax:       scriptSyntax, // <T>x is a cast
	tests:        scriptTests,
	declarations: usualDeclarations,
})

// TSX is the entry of TypeScript with JSX.
var TSX = register(Language{
	Name:         "TSX",
	Kind:         Program,
	extensions:   ".tsx",
	syntax:       scriptSyntaxWithJSX,
	tests:        scriptTests,
	declarations: usualDeclarations,
})

// JavaScript is the entry of that language, with JSX.
var JavaScript = register(Language{
	Name:         "JavaScript",
	Kind:         Program,
	extensions:   ".js .jsx .mjs .cjs",
	interpreters: "node nodejs zx",
	syntax:       scriptSyntaxWithJSX,
	tests:        scriptTests,
	declarations: usualDeclarations,
})

var (
	scriptSyntax = []form{
		slashes, slashStar, doubleQuoted, singleQuoted,
		quoted(quoting{close: "`", multiline: true, hole: "${"}),
		{open: "/", read: readRegexp},
	}
	scriptSyntaxWithJSX = append(slices.Clip(scriptSyntax), form{open: "<", read: readJSX})

	// Those of Jest, Vitest, Jasmine, Deno, Cypress and Nest.
	scriptTests = stems("*.test", "*.test-d", "*.spec", "*_test", "*_spec", "*.cy", "*.e2e-spec", "test")
)

// readRegexp reads a regular expression such as /["`]/, and passes over a division.
func readRegexp(l *lexer) bool {
	if !expectsValue(codeBefore(l)) {
		return false
	}
	l.pos++
	start := l.pos
	inClass := false
	for ; l.pos < len(l.text) && l.text[l.pos] != '\n'; l.advance(1) {
		switch l.text[l.pos] {
		case '\\':
			l.pos++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				l.addLiteral(start)
				return l.skip("/")
			}
		}
	}
	return false
}

// codeBefore returns the text up to the lexer, without the spaces and comments at its end.
func codeBefore(l *lexer) string {
	before := strings.TrimRight(l.before(), " \t\n")
	for _, t := range slices.Backward(l.tokens) {
		if !t.isComment || t.End < len(before) {
			break
		}
		before = strings.TrimRight(before[:t.Start], " \t\n")
	}
	return before
}

var keywordsBeforeValue = strings.Fields(
	"await case default delete do else in instanceof new of return throw typeof void yield")

// expectsValue reports whether a value may come after some code, and so no operator.
func expectsValue(code string) bool {
	code = strings.TrimRight(code, "!") // both !/a/ and a! / 2 go by what is before it
	if word := lastWord(code); word != "" {
		isOwnName := endsWithAny(strings.TrimSuffix(code, word), ".$#")
		return slices.Contains(keywordsBeforeValue, word) && !isOwnName
	}
	if strings.HasSuffix(code, ")") {
		return endsInCondition(code)
	}
	return !endsWithAny(code, "]\"'`$.<") && !strings.HasSuffix(code, "++") && !strings.HasSuffix(code, "--")
}

// endsInCondition reports whether the last parenthesis is that of "if (…)" or a loop, which a statement follows.
func endsInCondition(code string) bool {
	const reach = 200
	depth := 0
	for i := len(code) - 1; i >= max(0, len(code)-reach); i-- {
		depth += bracketChange[code[i]]
		if depth == 0 {
			keyword := lastWord(strings.TrimSuffix(code[max(0, i-reach):i], " "))
			return keyword == "if" || keyword == "while" || keyword == "for"
		}
	}
	return false
}
