package lang

// This file holds the formats that are HTML with scripts in it, and with expressions in its markup.

import (
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// The entries of the components of each framework.
var (
	Vue = component("Vue", ".vue",
		form{open: "{{", read: readMustache},
		form{open: `"`, read: readVueAttribute},
		form{open: "'", read: readVueAttribute},
	)
	Svelte = component("Svelte", ".svelte",
		form{open: "{", read: readSvelteTag},
		form{open: `"`, read: readSvelteAttribute},
		form{open: "'", read: readSvelteAttribute},
	)
	Astro = component("Astro", ".astro",
		form{open: "---\n", read: readAstroScript},
		form{open: "{", read: readExpression},
		form{open: `"`, read: readAttribute},
		form{open: "'", read: readAttribute},
	)
)

func component(name, extension string, forms ...form) *Language {
	return register(Language{
		Name:         name,
		Kind:         Program,
		extensions:   extension,
		syntax:       append([]form{markupComment, scriptElement, styleElement}, forms...),
		tests:        scriptTests,
		declarations: usualDeclarations,
	})
}

// attributeBefore returns the name of the attribute whose value is next, or "" if a quote there is plain text.
func attributeBefore(l *lexer) string {
	const longest = 200
	before := l.text[max(0, l.pos-longest):l.pos]
	before, hasEquals := strings.CutSuffix(strings.TrimRight(before, " "), "=")
	if !hasEquals {
		return ""
	}
	before = strings.TrimRight(before, " ")
	return before[strings.LastIndexAny(before, " \t\n\"'")+1:]
}

// readAttribute reads a value that is all text.
func readAttribute(l *lexer) bool {
	if attributeBefore(l) == "" {
		return false
	}
	quote := l.text[l.pos : l.pos+1]
	l.skip(quote)
	start := l.pos
	l.pos = l.find(quote)
	l.addLiteral(start)
	return l.skip(quote)
}

// readVueAttribute reads a value, which for a directive such as @click, :title or v-if is code.
func readVueAttribute(l *lexer) bool {
	name := attributeBefore(l)
	if name == "" || (!strings.HasPrefix(name, "v-") && !strings.ContainsAny(name[:1], "@:#.")) {
		return readAttribute(l)
	}
	quote := l.text[l.pos : l.pos+1]
	return readCodeBetween(l, quote, quote)
}

func readMustache(l *lexer) bool { return readCodeBetween(l, "{{", "}}") }

// readCodeBetween ends the code at the first closer, as Vue does.
func readCodeBetween(l *lexer, opener, closer string) bool {
	l.skip(opener)
	end := l.find(closer)
	if end == len(l.text) {
		l.pos = end
		return false
	}
	l.section(JavaScript, end)
	return l.skip(closer)
}

// readSvelteAttribute reads a value such as "row {kind}".
func readSvelteAttribute(l *lexer) bool {
	if attributeBefore(l) == "" {
		return false
	}
	quote := l.text[l.pos : l.pos+1]
	l.skip(quote)
	start := l.pos
	for l.pos < len(l.text) && !l.at(quote) {
		if l.at("{") {
			l.addLiteral(start)
			l.step()
			start = l.pos
		} else {
			l.pos++
		}
	}
	l.addLiteral(start)
	l.skip(quote)
	return true
}

// readSvelteTag reads {code}, {#if code} or {@html code}. The slash of {/if} starts no regular expression.
func readSvelteTag(l *lexer) bool {
	endsBlock := l.at("{/") && !l.at("{/*") && !l.at("{//")
	return !endsBlock && readExpression(l)
}

// readExpression reads the code between the brace at pos and the one that matches it.
func readExpression(l *lexer) bool {
	l.skip("{")
	inner := lexer{text: l.text, language: JavaScript, lexed: l.lexed, pos: l.pos}
	for inner.pos < len(l.text) && (inner.brackets > 0 || !inner.at("}")) {
		inner.step()
	}
	code := section{Span: source.Span{Start: l.pos, End: inner.pos}, language: JavaScript}
	l.lexed, l.pos = inner.lexed, inner.pos
	if !l.skip("}") {
		l.leaveOpen(code.Start - len("{"))
	}
	l.sections = append(l.sections, code)
	return true
}

// readAstroScript reads the script between two lines of dashes, at the top of the file.
func readAstroScript(l *lexer) bool {
	if l.pos > 0 {
		return false
	}
	l.skip("---")
	l.section(JavaScript, l.find("\n---"))
	return true
}
