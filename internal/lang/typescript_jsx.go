package lang

import "strings"

// readJSX reads an element and all that is in it. Its text is a literal, in which a quote
// or two slashes mean nothing. What proves to be a type, as <T>(x: T) => T does, is left.
func readJSX(l *lexer) bool {
	if !expectsValue(codeBefore(l)) {
		return false
	}
	for open := 0; ; {
		change, ok := readTag(l)
		open += change
		if !ok || open <= 0 {
			return ok
		}
		if !readChildren(l) {
			return false
		}
	}
}

// readTag reads <a b="c">, </a> or <a/>, and returns the change in the number of open elements.
func readTag(l *lexer) (change int, ok bool) {
	l.skip("<")
	change = 1
	if !l.at("//") && !l.at("/*") && l.skip("/") {
		change = -1
	}
	for l.pos < len(l.text) {
		switch c := l.text[l.pos]; {
		case l.skip(">"):
			return change, true
		case l.skip("/>"):
			return 0, true
		case l.at("//"), l.at("/*"):
			l.step()
		case c == '{':
			l.hole(false)
		case c == '"', c == '\'':
			l.literal(&quoting{close: l.text[l.pos : l.pos+1], multiline: true, raw: true})
		case c == '<':
			skipTypeArguments(l)
		case isWord(c), strings.IndexByte(" \t\n=.:-$", c) >= 0:
			l.pos++
		default:
			return 0, false
		}
	}
	return 0, false
}

// skipTypeArguments moves past the <Row> of <Table<Row> rows={rows} />.
func skipTypeArguments(l *lexer) {
	l.skip("<")
	for depth := 1; depth > 0 && l.pos < len(l.text); {
		switch {
		case l.skip("=>"):
		case l.skip("<"):
			depth++
		case l.skip(">"):
			depth--
		default:
			l.step()
		}
	}
}

// readChildren reads the text and the code up to the next tag. It reports false at what no element may hold.
func readChildren(l *lexer) bool {
	start := l.pos
	for l.pos < len(l.text) && !l.at("}") && !l.at("=>") {
		switch l.text[l.pos] {
		case '<':
			l.addLiteral(start)
			return true
		case '{':
			l.addLiteral(start)
			l.hole(false)
			start = l.pos
		default:
			l.pos++
		}
	}
	return false
}
