package resolve

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/imports/find"
)

// A place in a crate's tree of modules. See rust_crates.go.
type module struct {
	file  string
	inner string // the modules within the file: "tests::helpers"
}

func (r *rust) resolve(file string, imp find.Import) []Target {
	t, ok := r.path(module{file: file, inner: imp.Scope}, imp, imp.Name, 0)
	if !ok {
		return nil
	}
	return []Target{t}
}

// path resolves a path that is written in a module. Depth counts the aliases that led to it.
func (r *rust) path(from module, imp find.Import, written string, depth int) (t Target, ok bool) {
	const deepestAlias = 4
	written, isAbsolute := strings.CutPrefix(written, "::")
	segments := strings.Split(written, "::")
	head := segments[0]
	if !isAbsolute {
		if _, isChild := r.child(from, head, true); isChild || head == "self" || head == "super" || head == "crate" {
			return r.descend(from, segments, from.file), true
		}
		if target := r.alias(from, imp, head); target != "" && depth < deepestAlias {
			t, ok = r.path(from, imp, target+strings.TrimPrefix(written, head), depth+1)
			t.Indirect = true
			return t, ok
		}
	}
	if startsUpper(head) {
		return Target{}, false // a type, or an enum
	}
	if rustStandard()[head] {
		return outside(Standard, written), true
	}

	dependency, isDeclared := r.dependency(from.file, head)
	names := slices.Compact([]string{written, dependency.name + strings.TrimPrefix(written, head)})
	if dependency.root != "" {
		t = r.descend(module{file: dependency.root}, segments[1:], "")
		t.Names = names
		return t, true
	}
	if imported, isImported := r.throughWildcard(from, head); isImported && !isDeclared {
		t = r.descend(imported, segments[1:], from.file)
		t.Indirect = true
		return t, true
	}
	mayBeBroughtIn := r.crateOf(from.file) != nil && !imp.Wildcard && len(r.bindings(from.file)["*"]) > 0
	if isDeclared || (!imp.Inline && !mayBeBroughtIn) {
		return outside(External, names...), true
	}
	return outside(Guessed, written), true
}

// alias returns the path that another import of the module has given a name, or "".
func (r *rust) alias(from module, imp find.Import, name string) string {
	for _, other := range r.bindings(from.file)[name] {
		if other.Scope == from.inner && other.Span != imp.Span && other.Binds[0].Target != name {
			return other.Name
		}
	}
	return ""
}

func (r *rust) bindings(file string) map[string][]find.Import {
	return r.bound.Get(file, func() map[string][]find.Import {
		bound := map[string][]find.Import{}
		for _, imp := range r.scan(file).Imports {
			if imp.Wildcard {
				bound["*"] = append(bound["*"], imp)
			} else if len(imp.Binds) > 0 {
				bound[imp.Binds[0].Local] = append(bound[imp.Binds[0].Local], imp)
			}
		}
		return bound
	})
}

// throughWildcard returns the module that a name means after "use super::*" or "use crate::a::*".
func (r *rust) throughWildcard(from module, name string) (module, bool) {
	for _, imp := range r.bindings(from.file)["*"] {
		segments := strings.Split(imp.Name, "::")
		if holder, rest := r.walk(from, segments); imp.Scope == from.inner && len(rest) == 0 {
			if found, ok := r.child(holder, name, true); ok {
				return found, true
			}
		}
	}
	return module{}, false
}

// walk follows a path for as long as it names modules, and returns the segments that are left.
func (r *rust) walk(m module, segments []string) (module, []string) {
	for i, segment := range segments {
		next, ok := m, true
		switch segment {
		case "self":
		case "crate":
			next, _ = r.locate(m)
		case "super":
			next, _, ok = r.parent(m)
		default:
			next, ok = r.child(m, segment, false)
		}
		if !ok {
			return m, segments[i:]
		}
		m = next
	}
	return m, nil
}

// descend returns the target at the end of a path. The file that it is written in is "" if that is in another crate.
func (r *rust) descend(start module, segments []string, from string) Target {
	m, rest := r.walk(start, segments)
	if len(rest) > 0 && rest[0] == "super" {
		return unknown(strings.Join(segments, "::"), "no module was found that holds "+m.file)
	}
	var names []string
	if from != "" {
		names = r.names(m, rest...)
	}
	if !r.has(m.file) {
		return absent(m.file, names...)
	}
	return localFile(m.file, names...)
}

// names returns a path below a module, both from "crate" and from the crate's name.
func (r *rust) names(m module, below ...string) []string {
	root, segments := r.locate(m)
	rest := strings.Join(slices.Concat([]string{""}, segments, below), "::")
	if c := r.crateOf(m.file); c != nil && c.root == root.file {
		return []string{"crate" + rest, c.name + rest}
	}
	return []string{"crate" + rest}
}

func (r *rust) namesOf(file string) []string { return r.names(module{file: file}) }

var rustStandard = wordSet("std core alloc proc_macro test")
