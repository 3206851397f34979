package enforcedby

import (
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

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
	return vanished(c, file+" does not define "+name, elsewhere, similar)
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
