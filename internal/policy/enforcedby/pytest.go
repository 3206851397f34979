package enforcedby

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

func isPython(name string) bool { return strings.HasSuffix(name, ".py") }

func isPytest(base string) bool {
	return isPython(base) && (strings.HasPrefix(base, "test") || strings.HasSuffix(base, "_test.py"))
}

// pytest resolves a folder, a file, or a node id such as file::Class::test[case].
func (r *Resolver) pytest(c Check) *Fault {
	file, full := c.Split()
	name, _, _ := strings.Cut(full, "[")
	switch {
	case name == "" && (r.exists(file) || slices.ContainsFunc(r.below(file, isPytest), r.exists)):
		return nil
	case name == "":
		fault := r.missingFile(c)
		if len(r.below(file, isPython)) > 0 {
			fault.doubt("pytest's settings may collect files with other names")
		}
		return fault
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
			changedClass := other == file && classGone && strings.HasSuffix("::"+found, "::"+leaf)
			if found == name || changedClass {
				elsewhere = append(elsewhere, other+"::"+found+full[len(name):])
			}
		}
	}
	if !r.exists(file) {
		return vanished(c, "there is no file "+file, elsewhere, "")
	}
	similar := suggest.Nearest(name, slices.Sorted(maps.Keys(r.pyNames(file))))
	return vanished(c, file+" does not define "+name, elsewhere, similar).doubt(r.pyDoubt(file, name))
}

// plainBases bring no tests with them.
var plainBases = []string{"object", "TestCase", "IsolatedAsyncioTestCase", "ABC", "Generic", "Protocol"}

// pyDoubt says how a file could have a test that it does not define, or returns "".
func (r *Resolver) pyDoubt(file, name string) string {
	if !isPython(file) || strings.Contains(name, ".") {
		return "a plugin, such as doctest, may collect it"
	}
	if r.text(file) == "" && r.unreadable(file) {
		return file + " could not be read"
	}
	if why := pyMayBind(r.text(file), strings.Split(name, "::")); why != "" {
		return file + " " + why
	}
	class, _, inClass := strings.Cut(name, "::")
	if !inClass {
		return ""
	}
	for base, homes := range r.ancestors(file, class) {
		if len(homes) == 0 && !slices.Contains(plainBases, base) {
			return "it may come from " + base + ", which was not found"
		}
		for _, home := range homes {
			if why := pyMayBind(r.text(home), strings.Split(name, "::")[1:]); why != "" {
				return home + " " + why
			}
		}
	}
	return ""
}

// inherits reports whether Class::method comes from a base class, in any file.
func (r *Resolver) inherits(file, name string) bool {
	class, method, _ := strings.Cut(name, "::")
	for base, homes := range r.ancestors(file, class) {
		if slices.ContainsFunc(homes, func(home string) bool { return r.pyNames(home).has(base + "::" + method) }) {
			return true
		}
	}
	return false
}

// ancestors yields each class that a class derives from, with the files that may define it.
func (r *Resolver) ancestors(file, class string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		bases := slices.Clone(r.pyNames(file)[class])
		for i := 0; i < len(bases); i++ {
			homes := r.pyHomes(file, bases[i])
			if !yield(bases[i], homes) {
				return
			}
			for _, home := range homes {
				for _, next := range r.pyNames(home)[bases[i]] {
					if !slices.Contains(bases, next) {
						bases = append(bases, next)
					}
				}
			}
		}
	}
}

// pyHomes returns the files that may define a class that file uses.
func (r *Resolver) pyHomes(file, class string) []string {
	if r.pyNames(file).has(class) {
		return []string{file}
	}
	all := r.below(".", isPython)
	return slices.DeleteFunc(all, func(other string) bool {
		return !strings.Contains(r.text(other), "class "+class) || !r.pyNames(other).has(class)
	})
}
