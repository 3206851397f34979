package find

import (
	"slices"
	"strings"
)

func scanCSharp(c *cursor) {
	c.found.Words = map[string]int{}
	namespaces := newBlocks()
	for c.more() {
		start := c.pos
		if !IsWord(c.code[start]) {
			namespaces.pass(c)
			continue
		}
		namespace := namespaces.current()
		isTopLevel := namespaces.depth == namespace.depth
		switch word := c.word(); {
		case isTopLevel && word == "namespace":
			name, _ := c.chain(".")
			if c.take("{") {
				namespaces.depth++
			}
			namespaces.enter(namespaces.within(".", name))
			c.found.Packages = append(c.found.Packages, namespaces.current().name)
		case isTopLevel && (word == "using" || (word == "global" && c.keyword("using"))):
			csharpUsing(c, start, Import{Scope: namespace.name, Global: word == "global"})
		case isTopLevel && slices.Contains(csharpTypeKeywords, word):
			c.declare(namespace.name, csharpTypeName(*c, start))
		case isTopLevel && word == "delegate":
			c.declare(namespace.name, delegateName(*c))
		case word == "this" && strings.HasSuffix(c.before(start), "(") && IsWord(c.peek()):
			c.declare(namespace.name, extensionName(c, start))
		default:
			c.mention(start, namespace.name)
		}
	}
}

var csharpTypeKeywords = []string{"class", "struct", "interface", "enum", "record"}

// csharpTypeName returns the name after the keyword at start, unless that is a constraint: "where T : class".
func csharpTypeName(c cursor, start int) string {
	name := c.segment()
	if strings.HasSuffix(c.before(start), ":") || slices.Contains(csharpTypeKeywords, name) {
		return ""
	}
	return name
}

// delegateName returns the name in the "Task<int> Handler<T>(" that follows "delegate".
func delegateName(c cursor) string {
	header, _, _ := strings.Cut(c.code[c.pos:min(len(c.code), c.pos+longestCSharpHeader)], ";")
	return nameBeforeParameters(header[:max(0, strings.LastIndexByte(header, '('))])
}

// longestCSharpHeader bounds the search for the name of a method.
const longestCSharpHeader = 400

// extensionName returns the name in the "AddShop<T>(" that stands before the "this" at an offset.
func extensionName(c *cursor, this int) string {
	header := strings.TrimSuffix(c.before(this), "(")
	return nameBeforeParameters(header[max(0, len(header)-longestCSharpHeader):])
}

func nameBeforeParameters(header string) string {
	if strings.HasSuffix(header, ">") {
		header = header[:max(0, strings.LastIndexByte(header, '<'))]
	}
	return LastWord(strings.TrimRight(header, space))
}

// csharpUsing reads the "A.B;", "static A.B;" or "C = A.B<D>;" that follows "using".
// It leaves the statement of that name, as in "using var file = Open();".
func csharpUsing(c *cursor, start int, imp Import) {
	resume := c.pos
	isStatic := c.keyword("static")
	c.keyword("unsafe")
	qualifiedName := func() {
		c.take("global::")
		imp.Name, imp.Span = c.chain(".")
	}
	qualifiedName()
	alias := imp.Name
	isAlias := c.take("=")
	if isAlias {
		qualifiedName()
		imp.Binds = []Binding{{Local: alias, Target: imp.Name}}
	}
	imp.Wildcard = !isAlias
	if imp.Name == "" || (c.peek() != ';' && !isAlias && !isStatic) {
		c.pos = resume
		return
	}
	c.add(start, imp)
}
