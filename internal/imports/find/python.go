package find

import (
	"cmp"
	"path"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

func scanPython(c *cursor) {
	c.byLine = true
	forTypes := typeCheckingBlocks(*c)
	isConftest := path.Base(c.name) == "conftest.py" // which alters it for others, after its own imports
	c.found.AltersPath = strings.Contains(c.code, "sys.path") || (isConftest && strings.Contains(c.text, "sys.path"))
	read := 0 // no statement starts before here
	for start, word := range c.wordsWith("import") {
		switch word {
		case "import":
			pythonImport(c, pythonStatementStart(c.code, read, start), start)
			read = max(c.pos, start)
		case "import_module", "__import__":
			pythonCall(c, start)
		}
	}
	for i, imp := range c.found.Imports {
		c.found.Imports[i].TypesOnly = forTypes.Has(imp.Start)
	}
}

func lastPythonImport(text string) int {
	return lastIndex(text, "import", func(rest string) bool { return rest == "" || rest[0] == '_' || !IsWord(rest[0]) })
}

// pythonStatementStart returns where the statement with the keyword "import" at an offset starts.
func pythonStatementStart(code string, earliest, keyword int) int {
	for end := keyword; ; {
		i := earliest + strings.LastIndexAny(code[earliest:end], "\n;:")
		if i <= earliest || !strings.HasPrefix(code[i-1:], "\\\n") {
			return i + 1
		}
		end = i
	}
}

func pythonImport(c *cursor, start, keyword int) {
	c.pos = start
	start = c.next()
	var imports []Import
	if c.keyword("from") {
		imports = pythonFrom(c)
	} else {
		c.pos = keyword + len("import")
		imports = pythonModules(c)
	}
	if len(imports) == 0 {
		c.malformed(start)
	}
	c.add(start, imports...)
}

// pythonModules reads the "a.b, c as d" of a plain import.
func pythonModules(c *cursor) []Import {
	var imports []Import
	for more := true; more; more = c.take(",") {
		name, span := c.chain(".")
		if name == "" {
			break
		}
		top, _, _ := strings.Cut(name, ".")
		binding := Binding{Local: top, Target: top}
		if c.keyword("as") {
			binding = Binding{Local: c.word(), Target: name}
		}
		imports = append(imports, Import{Span: span, Name: name, Binds: []Binding{binding}})
	}
	return imports
}

// pythonFrom reads the "..a import (b, c as d)" that follows "from".
func pythonFrom(c *cursor) []Import {
	module := Import{Span: source.Span{Start: c.next()}}
	for c.take(".") {
		module.End = c.pos
	}
	if !c.keyword("import") {
		c.chain(".")
		module.End = c.pos
		if !c.keyword("import") {
			return nil
		}
	}
	if module.End <= module.Start {
		return nil
	}
	module.Name = plainName(c.code[module.Start:module.End])
	if c.take("*") {
		module.Wildcard = true
		return []Import{module}
	}

	c.byLine = !c.take("(")
	defer func() { c.byLine = true }()
	var imports []Import
	for more := true; more; more = c.take(",") {
		imp := module
		if imp.Member = c.word(); imp.Member == "" {
			break
		}
		alias := ""
		if c.keyword("as") {
			alias = c.word()
		}
		target := strings.TrimSuffix(imp.Name, ".") + "." + imp.Member
		imp.Binds = []Binding{{Local: cmp.Or(alias, imp.Member), Target: target}}
		imports = append(imports, imp)
	}
	return imports
}

// pythonCall reads the ("a.b") of a call that imports, if the name is a literal.
func pythonCall(c *cursor, start int) {
	if !c.take("(") {
		return
	}
	c.byLine = false
	defer func() { c.byLine = true }()
	skipArgumentName(c, "name")
	name, span, ok := c.literal()
	if !ok || (!c.take(")") && !c.take(",")) {
		return
	}
	if strings.HasPrefix(name, ".") {
		skipArgumentName(c, "package")
		if base, _, isLiteral := c.literal(); isLiteral {
			name = absoluteName(name, base)
		} else if !c.keyword("__package__") {
			return // it is relative to what only a run would tell
		}
	}
	c.add(start, Import{Span: span, Name: name})
}

// absoluteName returns the name of a module such as "..db", as seen from a package.
func absoluteName(relative, base string) string {
	rest := strings.TrimLeft(relative, ".")
	up := strings.Repeat("../", len(relative)-len(rest)-1)
	return strings.ReplaceAll(path.Join(strings.ReplaceAll(base, ".", "/"), up, rest), "/", ".")
}

func skipArgumentName(c *cursor, name string) {
	if c.keyword(name) {
		c.take("=")
	}
}

// typeCheckingBlocks returns the bodies of "if TYPE_CHECKING:".
func typeCheckingBlocks(c cursor) source.Spans {
	var blocks source.Spans
	for start, word := range c.wordsWith("TYPE_CHECKING") {
		const longestOpening = 200
		reach := max(0, start-longestOpening)
		line := reach + strings.LastIndexByte(c.code[reach:start], '\n') + 1
		header := cursor{code: c.code, pos: line, byLine: true}
		indent := header.next() - line
		if word != "TYPE_CHECKING" || (!header.keyword("if") && !header.keyword("elif")) {
			continue
		}
		header.take("(")
		_, condition := header.chain(".")
		header.take(")")
		if condition.End == c.pos && (header.take(":") || header.keyword("and")) {
			c.pos = pythonBlockEnd(c.code, header.pos, indent)
			blocks = append(blocks, source.Span{Start: header.pos, End: c.pos})
		}
	}
	return blocks
}

// pythonBlockEnd returns the start of the first statement after pos that is indented no further than a header.
func pythonBlockEnd(code string, pos, indent int) int {
	depth := 0
	continues := true // the first line is the rest of the header
	for line := range strings.Lines(code[pos:]) {
		content := strings.TrimLeft(line, space)
		if !continues && content != "" && len(line)-len(content) <= indent {
			break
		}
		for i := range len(content) {
			depth += bracketChange[content[i]]
		}
		continues = depth > 0 || strings.HasSuffix(line, "\\\n")
		pos += len(line)
	}
	return pos
}

// bracketChange is 1 for a byte that opens a bracket, and -1 for one that closes it.
var bracketChange = [256]int{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1}
