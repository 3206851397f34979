package find

// This file holds TypeScript and JavaScript, also as the scripts of a component.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
)

func scanComponent(c *cursor) {
	code := c.code
	for _, script := range c.source.Scripts() {
		c.code, c.pos = code[:script.End], script.Start
		scanScript(c)
	}
}

func scanScript(c *cursor) {
	first, from := len(c.found.Imports), c.pos
	for start, word := range c.wordsWith("port") { // one sweep finds both keywords
		switch {
		case word == "import" && !isMember(c, start):
			scriptImport(c, start)
		case word == "export" && !isMember(c, start):
			scriptExport(c, start)
		}
	}
	c.pos = from
	for start, word := range c.wordsWith("require") {
		if word == "require" && !isMember(c, start) {
			scriptCall(c, start)
		}
	}

	imports := c.found.Imports[first:]
	slices.SortStableFunc(imports, func(a, b Import) int { return a.Start - b.Start })
	if strings.HasSuffix(strings.TrimSuffix(c.name, LastSegment(c.name)), ".d.") { // a file of declarations
		for i := range imports {
			imports[i].TypesOnly = true
		}
	}
}

// lastScriptImport looks for the word that stands before a module's name.
func lastScriptImport(text string) int {
	mayNameModule := func(rest string) bool {
		rest = strings.TrimLeft(rest, space)
		return rest != "" && strings.IndexByte("\"'`(/", rest[0]) >= 0
	}
	last := 0
	for _, word := range []string{"from", "import", "require"} {
		last += lastIndex(text[last:], word, mayNameModule)
	}
	return last
}

// isMember tells the word of loader.import("a") from that of [...require("a")].
func isMember(c *cursor, start int) bool {
	before := c.before(start)
	return strings.HasSuffix(before, "#") || (strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..."))
}

// A member is one item of "{ a, b as c, type D }". One with no name stands for the whole module.
type member struct {
	name, local string
	isType      bool
}

func bindings(module string, members []member) []Binding {
	var binds []Binding
	for _, m := range members {
		target := module
		if m.name != "" && m.name != "default" {
			target += "." + m.name
		}
		binds = append(binds, Binding{Local: m.local, Target: target})
	}
	return binds
}

// scriptImport reads what follows the word "import", which may also be the name of a property.
func scriptImport(c *cursor, start int) {
	if c.peek() == '(' {
		scriptCall(c, start)
		return
	}
	if name, span, ok := c.literal(); ok {
		c.add(start, Import{Span: span, Name: name})
		return
	}
	modifier := importModifier(c)
	var members []member
	for more := true; more; more = c.take(",") {
		if c.take("{") {
			members = append(members, scriptMembers(c, "as")...)
			break
		}
		if c.take("*") {
			c.keyword("as")
		}
		local := c.word()
		if local == "" {
			return
		}
		members = append(members, member{local: local})
	}
	if imp, ok := scriptFrom(c, members, modifier == "type"); ok {
		imp.Binds = bindings(imp.Name, members)
		c.add(start, imp)
	}
}

// importModifier reads the "type" of "import type A from", but not that of "import type from".
func importModifier(c *cursor) string {
	ahead := *c
	word := ahead.word()
	end := ahead.pos
	isName := ahead.take(",") || ahead.take("=") || (ahead.keyword("from") && !ahead.keyword("from"))
	if isName || (word != "type" && word != "defer" && word != "source") {
		return ""
	}
	c.pos = end
	return word
}

// scriptExport reads what follows the word "export", if it passes on what another module has.
func scriptExport(c *cursor, start int) {
	isType := c.keyword("type")
	var members []member
	switch {
	case c.take("{"):
		members = scriptMembers(c, "as")
	case c.take("*"):
		if c.keyword("as") {
			memberName(c)
		}
	default:
		return
	}
	if imp, ok := scriptFrom(c, members, isType); ok {
		c.add(start, imp)
	}
}

// scriptFrom reads the `from "a"` that ends a statement.
func scriptFrom(c *cursor, members []member, isType bool) (Import, bool) {
	if !c.keyword("from") {
		return Import{}, false
	}
	name, span, ok := c.literal()
	allTypes := len(members) > 0 && !slices.ContainsFunc(members, func(m member) bool { return !m.isType })
	return Import{Span: span, Name: name, TypesOnly: isType || allTypes}, ok
}

// scriptMembers reads a list from after its brace. A rename is marked by "as", or in a pattern by ":".
func scriptMembers(c *cursor, rename string) []member {
	var members []member
	for more := true; more; more = c.take(",") {
		m := member{name: memberName(c)}
		if m.name == "" {
			break
		}
		isRenamed := func() bool { return c.keyword(rename) || (rename == ":" && c.take(rename)) }
		renamed := isRenamed()
		if m.name == "type" && !renamed && c.peek() != ',' && c.peek() != '}' {
			m = member{name: memberName(c), isType: true}
			renamed = isRenamed()
		}
		if renamed {
			m.local = memberName(c)
		}
		m.local = cmp.Or(m.local, m.name)
		members = append(members, m)
	}
	c.take("}")
	return members
}

func memberName(c *cursor) string {
	if name, _, ok := c.literal(); ok {
		return name
	}
	return c.word()
}

// scriptCall reads the ("a") that follows "import" or "require", if the name is a literal.
func scriptCall(c *cursor, start int) {
	if !c.take("(") {
		return
	}
	name, span, ok := c.literal()
	if !ok || (c.peek() != ')' && c.peek() != ',') {
		return
	}
	property := ""
	if ahead := *c; ahead.take(")") && ahead.take(".") {
		property = ahead.word()
	}
	c.take(")")

	before := c.before(start)
	members, isType := assignedTo(c, strings.TrimSuffix(before, "await"))
	if strings.HasPrefix(c.code[start:], "import") {
		isPromise := property == "" || property == "then" || property == "catch" || property == "finally"
		isType = c.source.Language() != lang.JavaScript && (LastWord(before) == "typeof" || !isPromise)
		if LastWord(before) != "await" {
			members = nil // it is the promise that gets a name
		}
	}
	target := name
	if property != "" && property != "default" {
		target += "." + property
	}
	c.add(start, Import{Span: span, Name: name, TypesOnly: isType, Binds: bindings(target, members)})
}

// assignedTo returns the names of the "const a =", "const { a, b: c } =" or "import type A =" that some code ends with.
func assignedTo(c *cursor, code string) (members []member, isType bool) {
	code, isAssigned := strings.CutSuffix(strings.TrimRight(code, space), "=")
	if !isAssigned {
		return nil, false
	}
	code = strings.TrimRight(code, space)
	if local := LastWord(code); local != "" {
		opening := c.before(len(code) - len(local))
		if strings.HasSuffix(opening, ".") || strings.HasSuffix(opening, ":") {
			return nil, false // a property, or the name's type
		}
		return []member{{local: local}}, LastWord(opening) == "type"
	}
	if pattern, ok := strings.CutSuffix(code, "}"); ok {
		if open := strings.LastIndexAny(pattern, "{}"); open >= 0 && pattern[open] == '{' {
			return scriptMembers(&cursor{text: c.text, code: code, pos: open + 1}, ":"), false
		}
	}
	return nil, false
}
