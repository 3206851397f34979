package scan

// This file reads the two constructs of JavaScript that may hold a stray quote.

import "strings"

// regexpLiteral reads a regular expression such as /["`]/, and passes over a division.
func (l *lexer) regexpLiteral(i int) int {
	end, ok := regexpEnd(l.text, i)
	if !ok {
		return i + 1
	}
	l.addString(i+1, end)
	return end + 1
}

// regexpEnd returns the offset of the slash that closes the regular expression at i, if one opens there.
func regexpEnd(text string, i int) (end int, ok bool) {
	before := strings.TrimRight(text[:i], " \t\r\n")
	expectsValue := before == "" || endsWithAny(before, "(,=:[!&|?{;") ||
		strings.HasSuffix(before, "=>") || strings.HasSuffix(before, "return")
	if !expectsValue {
		return 0, false
	}
	const longest = 1000
	inClass := false
	for j := i + 1; j < min(len(text), i+longest) && text[j] != '\n'; j++ {
		switch text[j] {
		case '\\':
			j++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				return j, true
			}
		}
	}
	return 0, false
}

// templateEnd returns the offset of the backtick that closes a template, or else len(text).
// The template may hold others, as `a ${ok ? `b` : "`"}` does.
func templateEnd(text string, start int) int {
	open := []byte{'`'} // the templates and braces around i, innermost last
	for i := start; i < len(text); i++ {
		inTemplate := open[len(open)-1] == '`'
		switch c := text[i]; {
		case c == '\\':
			i++
		case inTemplate && c == '`', !inTemplate && c == '}':
			open = open[:len(open)-1]
			if len(open) == 0 {
				return i
			}
		case inTemplate:
			if c == '{' && text[i-1] == '$' && !endsInEscape(text[start:i-1]) {
				open = append(open, c)
			}
		case c == '`', c == '{':
			open = append(open, c)
		case c == '"', c == '\'':
			i = quoteEnd(text, i)
		case c == '/':
			if end, ok := regexpEnd(text, i); ok {
				i = end
			}
		}
	}
	return len(text)
}

// quoteEnd returns the offset of the quote that closes the one at i on its line, or else i.
func quoteEnd(text string, i int) int {
	const longest = 1000
	for j := i + 1; j < min(len(text), i+longest) && text[j] != '\n'; j++ {
		switch text[j] {
		case text[i]:
			return j
		case '\\':
			j++
		}
	}
	return i
}
