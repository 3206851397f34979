package find

// This file holds Java and Kotlin.

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

func scanJVM(c *cursor) {
	c.found.Words = map[string]int{}
	isKotlin := c.source.Language() == lang.Kotlin
	pkg := ""
	for depth := 0; c.more(); {
		start := c.pos
		if !IsWord(c.code[start]) {
			depth += bracketChange[c.code[start]]
			c.pos++
			continue
		}
		word := c.word()
		if depth > 0 || followsDot(c, start) || strings.HasSuffix(c.code[:start], "::") {
			word = "" // it is no keyword, as in Shop.class
		}
		switch {
		case word == "package":
			pkg, _ = c.chain(".")
		case word == "import":
			jvmImport(c, start)
		case word == "class", word == "interface", word == "record" && !isKotlin, word == "enum" && !isKotlin,
			isKotlin && (word == "object" || word == "typealias"):
			c.declare(pkg, c.word())
		case isKotlin && (word == "fun" || word == "val" || word == "var"):
			c.declare(pkg, kotlinDeclaredName(*c))
		default:
			c.mention(start, "")
		}
	}
	c.found.Packages = []string{pkg}
}

// jvmImport reads the "static a.B.c", "a.*" or "a.B as C" that follows "import".
func jvmImport(c *cursor, start int) {
	c.keyword("static")
	if ahead := *c; ahead.keyword("module") && IsWord(ahead.peek()) && c.source.Language() == lang.Java {
		c.pos = ahead.pos
	}
	name, span := c.chain(".")
	if name == "" {
		c.malformed(start)
		return
	}
	imp := Import{Span: span, Name: name, Wildcard: c.take(".") && c.take("*")}
	if !imp.Wildcard {
		alias := ""
		if c.keyword("as") {
			alias = c.segment()
		}
		imp.Binds = []Binding{{Local: cmp.Or(alias, LastSegment(name)), Target: name}}
	}
	c.add(start, imp)
}

// kotlinDeclaredName returns the name in the "<T> List<T>.second(" that follows "fun", "val" or "var".
func kotlinDeclaredName(c cursor) string {
	if c.keyword("interface") {
		return ""
	}
	const longestHeader = 300
	c.code = c.code[:min(len(c.code), c.pos+longestHeader)]
	for c.skipTypeArguments(); ; {
		name := c.word()
		c.skipTypeArguments()
		c.take("?")
		if !c.take(".") {
			return name
		}
	}
}

// skipTypeArguments moves past a <K, List<V>>, if one is next.
func (c *cursor) skipTypeArguments() {
	if !c.take("<") {
		return
	}
	for depth := 1; depth > 0 && c.more(); c.pos++ {
		switch c.code[c.pos] {
		case '<':
			depth++
		case '>':
			depth--
		}
	}
}

func (c *cursor) declare(pkg, name string) {
	if name != "" {
		c.found.Declares = append(c.found.Declares, Declaration{Package: pkg, Name: name})
	}
}

func followsDot(c *cursor, start int) bool {
	before := c.before(start)
	return strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..")
}

// mention reads the dotted chain at start, and notes its words. It may be a qualified name, if it has a dot.
func (c *cursor) mention(start int, scope string) {
	c.pos = start
	name, span := c.chain(".")
	for word := range strings.SplitSeq(name, ".") {
		if _, seen := c.found.Words[word]; !seen {
			c.found.Words[word] = start + max(0, strings.Index(c.code[start:span.End], word))
		}
	}
	head, _, isDotted := strings.Cut(name, ".")
	isNumber := '0' <= c.code[start] && c.code[start] <= '9'
	if isDotted && !isNumber && head != "this" && !followsDot(c, start) {
		c.inline(name, span, scope)
	}
}

func (c *cursor) inline(name string, span source.Span, scope string) {
	c.add(span.Start, Import{Span: span, Name: name, Scope: scope, Inline: true})
}
