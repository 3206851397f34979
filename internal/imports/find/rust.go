package find

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

func scanRust(c *cursor) {
	modules := newBlocks()
	path := "" // of the last #[path = "…"]
	for c.more() {
		start := c.pos
		if !IsWord(c.code[start]) {
			if c.take("#[") {
				modules.depth++
				path = cmp.Or(pathAttribute(*c), path)
			} else {
				modules.pass(c)
			}
			continue
		}
		scope := modules.current().name
		switch word := c.word(); {
		case word == "use" && c.peek() != '<': // impl Trait + use<T>
			c.add(start, useTree(c, Import{Scope: scope}, 0)...)
		case word == "extern" && c.keyword("crate"):
			c.add(start, useTree(c, Import{Scope: scope, Name: "::"}, 0)...)
		case word == "mod":
			name := modules.within("::", c.segment())
			module := Module{Name: name, Path: path, Inline: c.take("{"), InTest: c.source.InTest(start)}
			c.found.Modules = append(c.found.Modules, module)
			path = ""
			if module.Inline {
				modules.depth++
				modules.enter(name)
			}
		default:
			rustPath(c, start, word, scope)
		}
	}
}

func pathAttribute(c cursor) string {
	if !c.keyword("path") || !c.take("=") {
		return ""
	}
	path, _, _ := c.literal()
	return path
}

// rustPath reads a path in the code, such as serde_json::to_string, from after its first word.
func rustPath(c *cursor, start int, word, scope string) {
	isKeywordBeforeRoot := strings.HasPrefix(c.code[c.pos:], " ::") // "impl ::std::fmt::Debug"
	if isKeywordBeforeRoot {
		return
	}
	c.pos = start
	name, span := c.chain("::")
	before := c.code[:start]
	isAssociated := strings.HasSuffix(before, ">::") // Vec::<u8>::new
	if !strings.Contains(name, "::") || isAssociated || (word[0] == '$' && word != "$crate") {
		return
	}
	if strings.HasSuffix(before, "::") {
		name = "::" + name
	}
	c.inline(strings.TrimPrefix(name, "$"), span, scope)
}

// useTree reads "a::{b, c as d, e::*}", and returns an import for each leaf. The parent has the path so far.
func useTree(c *cursor, parent Import, depth int) []Import {
	imp := parent
	if c.take("::") {
		imp.Name = "::"
	}
	name, span := c.chain("::")
	if name != "" {
		imp.Span = span
	}
	if name != "" && (name != "self" || imp.Name == "") {
		imp.Name = joinPath(imp.Name, strings.TrimPrefix(name, "$"))
	}
	if name != "" && !c.take("::") {
		local := LastSegment(imp.Name)
		if c.keyword("as") {
			local = c.segment()
		}
		imp.Binds = []Binding{{Local: local, Target: strings.TrimPrefix(imp.Name, "::")}}
		return []Import{imp}
	}
	if c.take("*") && imp.Span != (source.Span{}) {
		imp.Wildcard = true
		return []Import{imp}
	}

	var imports []Import
	if depth < deepestBlock && c.take("{") {
		for more := true; more; more = c.take(",") {
			imports = append(imports, useTree(c, imp, depth+1)...)
		}
		c.take("}")
	}
	return imports
}

func joinPath(parent, name string) string {
	if parent == "" || parent == "::" {
		return parent + name
	}
	return parent + "::" + name
}
