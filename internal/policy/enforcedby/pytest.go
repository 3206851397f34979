package enforcedby

import (
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records/source"
)

// A pyModule maps each function, class and Class::method of a file to the bases that it lists.
type pyModule map[string][]string

func isPytest(base string) bool {
	return strings.HasSuffix(base, ".py") && (strings.HasPrefix(base, "test") || strings.HasSuffix(base, "_test.py"))
}

// pytest resolves a folder, a file, or a node id such as file::Class::test[case].
func (r *Resolver) pytest(c Check) *Fault {
	file, full := c.Split()
	name, _, _ := strings.Cut(full, "[")
	switch {
	case name == "" && (r.exists(file) || slices.ContainsFunc(r.below(file, isPytest), r.exists)):
		return nil
	case name == "":
		return r.missingFile(c)
	case r.pyNames(file).has(name) || r.inherits(file, name):
		return nil
	}
	leaf := name[strings.LastIndex(name, ":")+1:]
	classGone := !r.pyNames(file).has(strings.TrimSuffix(name, "::"+leaf))
	var elsewhere []string
	for _, other := range r.below(".", isPytest) {
		if !strings.Contains(r.text(other), leaf) {
			continue
		}
		for found := range r.pyNames(other) {
			// In its own file, a test may also have joined or left a class.
			if found == name || other == file && classGone && strings.HasSuffix("::"+found, "::"+leaf) {
				elsewhere = append(elsewhere, other+"::"+found+full[len(name):])
			}
		}
	}
	if !r.exists(file) {
		return vanished(c, "there is no file "+file, elsewhere, "")
	}
	return vanished(c, file+" does not define "+name, elsewhere, suggest.Nearest(name, slices.Sorted(maps.Keys(r.pyNames(file)))))
}

func (m pyModule) has(name string) bool {
	_, ok := m[name]
	return ok
}

// inherits reports whether Class::method comes from a base class, in any file.
func (r *Resolver) inherits(file, name string) bool {
	class, method, _ := strings.Cut(name, "::")
	bases := slices.Clone(r.pyNames(file)[class])
	for i := 0; i < len(bases); i++ {
		for _, other := range r.pyHomes(file, bases[i]) {
			if r.pyNames(other).has(bases[i] + "::" + method) {
				return true
			}
			for _, next := range r.pyNames(other)[bases[i]] {
				if !slices.Contains(bases, next) {
					bases = append(bases, next)
				}
			}
		}
	}
	return false
}

// pyHomes returns the files that may define a class that file uses.
func (r *Resolver) pyHomes(file, class string) []string {
	if r.pyNames(file).has(class) {
		return []string{file}
	}
	all := r.below(".", func(base string) bool { return strings.HasSuffix(base, ".py") })
	return slices.DeleteFunc(all, func(other string) bool { return !strings.Contains(r.text(other), "class "+class) })
}

var (
	pyDefinition = lazy.Regexp(`^(def|async\s+def|class)\s+([\pL\d_]+)\s*(?:\(([^)]*))?`)
	pyBase       = lazy.Regexp(`([\pL\d_]+)\s*(?:\[[^\]]*\])?\s*(?:,|$)`)
)

func (r *Resolver) pyNames(file string) pyModule {
	return r.pyTests.Get(file, func() pyModule {
		type block struct {
			indent int
			prefix string // "" inside a function, where pytest does not look
		}
		module, open := pyModule{}, []block{{-1, "::"}}
		for _, line := range pyStatements(r.text(file)) {
			code := strings.TrimLeft(line, " \t")
			indent := len(line) - len(code)
			for strings.TrimSpace(code) != "" && open[len(open)-1].indent >= indent {
				open = open[:len(open)-1]
			}
			if !strings.HasPrefix(code, "def") && !strings.HasPrefix(code, "async") && !strings.HasPrefix(code, "class") {
				continue
			}
			m := pyDefinition().FindStringSubmatch(code)
			if m == nil {
				continue
			}
			inner := block{indent: indent}
			if outer := open[len(open)-1].prefix; outer != "" {
				name := outer[len("::"):] + m[2]
				if module[name] = nil; m[1] == "class" {
					inner.prefix = "::" + name + "::"
					for _, base := range pyBase().FindAllStringSubmatch(m[3], -1) {
						module[name] = append(module[name], base[1])
					}
				}
			}
			open = append(open, inner)
		}
		return module
	})
}

// pyStatements splits Python into logical lines, without comments and strings.
func pyStatements(text string) []string {
	code := make([]byte, 0, len(text))
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '#':
			i = source.LineEnd(text, i) - 1
		case '"', '\'':
			i, code = pyStringEnd(text, i), append(code, c)
		case '\\':
			i++
		case '(', '[', '{':
			depth, code = depth+1, append(code, c)
		case ')', ']', '}':
			depth, code = max(depth-1, 0), append(code, c)
		default:
			if c != '\n' || depth == 0 {
				code = append(code, c)
			}
		}
	}
	return strings.Split(string(code), "\n")
}

// pyStringEnd returns the offset of the last byte of the string that opens at start.
func pyStringEnd(text string, start int) int {
	quote := text[start : start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text[start:], triple) {
		quote = triple
	}
	for i := start + len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == quote[0] && strings.HasPrefix(text[i:], quote):
			return i + len(quote) - 1
		case text[i] == '\n' && len(quote) == 1:
			return i - 1
		}
	}
	return len(text)
}
