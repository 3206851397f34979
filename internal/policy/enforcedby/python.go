package enforcedby

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/lang"
)

// A pyModule maps each function, class and Class::method of a file to the bases that it lists.
type pyModule map[string][]string

func (m pyModule) has(name string) bool {
	_, ok := m[name]
	return ok
}

var (
	// "async def test_a(client)", "class TestA(Base, Mixin)"
	pyDefinition = pattern.New(`^(?P<keyword>def|async\s+def|class)\s+(?P<name>[\pL\d_]+)\s*(?:\((?P<args>[^)]*))?`)

	// The "Base" and "Generic" of "tests.Base, Generic[T]"
	pyBase = pattern.New(`(?P<name>[\pL\d_]+)\s*(?:\[[^\]]*\])?\s*(?:,|$)`)
)

func (r *Resolver) pyNames(file string) pyModule {
	return r.pyTests.Get(file, func() pyModule { return parsePython(r.text(file)) })
}

// A pyScope is a module, a class or a function whose body is being read.
type pyScope struct {
	indent int
	prefix string // of the names defined in it: "TestA::"
	hidden bool   // it is, or is in, a function, where pytest does not look
}

func parsePython(text string) pyModule {
	module := pyModule{}
	scopes := []pyScope{{indent: -1}}
	for _, line := range pyStatements(text) {
		code := strings.TrimLeft(line, " \t")
		if strings.TrimSpace(code) == "" {
			continue
		}
		indent := len(line) - len(code)
		for scopes[len(scopes)-1].indent >= indent {
			scopes = scopes[:len(scopes)-1]
		}
		if !mayDefine(code) {
			continue
		}
		if !strings.HasPrefix(code, "class") {
			code, _, _ = strings.Cut(code, "(") // only a class's arguments matter
		}
		m, ok := pyDefinition.Find(code)
		if !ok {
			continue
		}
		outer := scopes[len(scopes)-1]
		name := outer.prefix + m.Group("name")
		isClass := m.Group("keyword") == "class"
		scopes = append(scopes, pyScope{indent: indent, prefix: name + "::", hidden: outer.hidden || !isClass})
		if outer.hidden {
			continue
		}
		module[name] = nil
		if isClass {
			module[name] = pyBases(m.Group("args"))
		}
	}
	return module
}

// mayDefine spares most statements the regular expression.
func mayDefine(code string) bool {
	return strings.HasPrefix(code, "def") || strings.HasPrefix(code, "async") || strings.HasPrefix(code, "class")
}

func pyBases(args string) []string {
	var bases []string
	for _, m := range pyBase.FindAll(args) {
		bases = append(bases, m.Group("name"))
	}
	return bases
}

var (
	// "from shared import *", "globals()[name] = test", "@parameterized.expand(cases)"
	pyMakesNames = pattern.New(`\bimport\s*\*|\b(?:globals|locals|vars|exec)\s*\(|(?:^|[^.\w])setattr\s*\(` +
		`|\bmetaclass\s*=|\b__init_subclass__\b|^\s*@(?:parameterized|ddt)|\btype\s*\(.*,.*,`)

	// The names in "from shared import A, B", or before the "=" of "test_a = make()"
	pyBinding = pattern.New(`\bimport\b(?P<bound>.*)|^(?P<bound>[^(]*)=`)

	pyWord = pattern.New(`[\pL\d_]+`)
)

// pyMayBind says how Python may bind one of the names with no def or class, or returns "".
func pyMayBind(text string, names []string) string {
	for _, statement := range pyStatements(text) {
		if pyMakesNames.Matches(statement) {
			return "may make tests as it runs"
		}
		m, _ := pyBinding.Find(statement)
		for _, word := range pyWord().FindAllString(m.Group("bound"), -1) {
			if slices.Contains(names, word) {
				return "imports or assigns " + word
			}
		}
	}
	return ""
}

// pyStatements splits Python into logical lines, without comments and strings.
func pyStatements(text string) []string {
	code := []byte(strings.ReplaceAll(lang.Python.Read(text).Code(), "\\\n", " "))
	depth := 0 // of brackets, in which a line end does not end the statement
	for i, c := range code {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '\n':
			if depth > 0 {
				code[i] = ' '
			}
		}
	}
	return strings.Split(string(code), "\n")
}
