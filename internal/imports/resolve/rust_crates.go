package resolve

// This file finds the crates, from Cargo.toml, and the tree of modules in each.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/records/node"
)

type rust struct {
	*Resolver
	crates   map[string]*crate      // by folder
	declarer map[string]declaration // by the file of the module
	known    parallel.Memo[nameIn, knownCrate]
	bound    parallel.Memo[string, map[string][]find.Import]
}

// A crate is the library of one package.
type crate struct {
	dir  string
	name string // as code writes it
	root string // its lib.rs; "" if it comes from elsewhere, or the package has only programs
}

// A declaration is a "mod name;".
type declaration struct {
	in     module
	name   string
	inTest bool
}

func newRust(resolver *Resolver) *rust {
	r := &rust{Resolver: resolver, crates: map[string]*crate{}, declarer: map[string]declaration{}}
	for _, file := range r.ownFiles(named("Cargo.toml")) {
		manifest, dir := r.config(file).Value, path.Dir(file)
		name := cmp.Or(settings.At(manifest, "lib", "name"), settings.At(manifest, "package", "name")).String()
		if name != "" {
			root := r.first(path.Join(dir, cmp.Or(settings.At(manifest, "lib", "path").String(), "src/lib.rs")))
			r.crates[dir] = &crate{dir: dir, name: crateName(name), root: root}
		}
	}
	files := r.scanAll(find.Rust)
	for _, file := range files {
		for _, mod := range r.scan(file).Modules {
			holder, name := splitPath(mod.Name)
			in := module{file: file, inner: holder}
			child, _ := r.child(in, name, true)
			if _, taken := r.declarer[child.file]; !taken && child.file != file {
				r.declarer[child.file] = declaration{in: in, name: name, inTest: mod.InTest}
			}
		}
	}
	return r
}

func crateName(pkg string) string { return strings.ReplaceAll(pkg, "-", "_") }

func splitPath(name string) (holder, last string) {
	if i := strings.LastIndex(name, "::"); i >= 0 {
		return name[:i], name[i+len("::"):]
	}
	return "", name
}

func (r *rust) crateOf(file string) *crate {
	for dir := range tree.Enclosing(path.Dir(file)) {
		if c := r.crates[dir]; c != nil {
			return c
		}
	}
	return nil
}

// dependency returns the crate that a file knows by a name, and whether a manifest says so.
func (r *rust) dependency(file, name string) (c crate, isDeclared bool) {
	found := r.known.Get(nameIn{dir: path.Dir(file), name: name}, func() knownCrate {
		c, isDeclared := r.findCrate(file, name)
		return knownCrate{crate: c, isDeclared: isDeclared}
	})
	return found.crate, found.isDeclared
}

type knownCrate struct {
	crate
	isDeclared bool
}

func (r *rust) findCrate(file, name string) (c crate, isDeclared bool) {
	own := r.crateOf(file)
	if own == nil {
		return crate{name: name}, false
	}
	dir := own.dir
	entry := findDependency(r.config(path.Join(dir, "Cargo.toml")).Value, name)
	if inherits, _ := entry.Get("workspace").Bool(); inherits {
		for dir = range tree.Enclosing(own.dir) {
			if workspace := r.config(path.Join(dir, "Cargo.toml")).Get("workspace"); workspace != nil {
				entry = cmp.Or(findDependency(workspace, name), entry)
				break
			}
		}
	}
	if local := r.crates[path.Join(dir, entry.Get("path").String())]; local != nil && entry.Get("path") != nil {
		return *local, true
	}
	if entry != nil {
		return crate{name: crateName(cmp.Or(entry.Get("package").String(), name))}, true
	}
	// It is the package's own library, or one whose [lib] has a name of its own.
	var dirs []string
	for _, other := range r.crates {
		if other.name == name && !isFixtureTo(file, other.dir) {
			dirs = append(dirs, other.dir)
		}
	}
	slices.Sort(dirs)
	if len(dirs) > 0 {
		return *r.crates[nearest(file, dirs)[0]], false
	}
	return crate{name: name}, false
}

func findDependency(table *node.Value, name string) *node.Value {
	for _, group := range []string{"dependencies", "dev-dependencies", "build-dependencies"} {
		for _, field := range settings.Fields(table.Get(group)) {
			if crateName(field.Key) == name {
				return field.Value
			}
		}
	}
	for _, platform := range settings.Fields(table.Get("target")) {
		if entry := findDependency(platform.Value, name); entry != nil {
			return entry
		}
	}
	return nil
}

// child returns a module within another. One that a macro declares is known only by its file.
func (r *rust) child(m module, name string, mustBeDeclared bool) (module, bool) {
	inner := strings.TrimPrefix(m.inner+"::"+name, "::")
	modules := r.scan(m.file).Modules
	i := slices.IndexFunc(modules, func(mod find.Module) bool { return mod.Name == inner })
	dir, within := path.Dir(m.file), strings.ReplaceAll(m.inner, "::", "/")
	switch {
	case i < 0 && (mustBeDeclared || startsUpper(name)):
		return module{}, false
	case i >= 0 && modules[i].Inline:
		return module{file: m.file, inner: inner}, true
	case i >= 0 && modules[i].Path != "" && m.inner == "":
		return module{file: path.Join(dir, modules[i].Path)}, true
	}

	// The children of a.rs are in a/. Those of a mod.rs, or of a crate's root, are beside it.
	below := path.Join(strings.TrimSuffix(m.file, ".rs"), within, name)
	beside := path.Join(dir, within, name)
	candidates := []string{below + ".rs", below + "/mod.rs", beside + ".rs", beside + "/mod.rs"}
	if ownsFolder(m.file) {
		candidates = candidates[2:]
	} else if i < 0 {
		candidates = candidates[:2]
	}
	found := r.first(candidates...)
	return module{file: cmp.Or(found, candidates[0])}, found != "" || i >= 0
}

var ownsFolder = named("mod.rs", "lib.rs", "main.rs")

// parent returns the module that holds another, and the name by which it does.
func (r *rust) parent(m module) (holder module, name string, ok bool) {
	if m.inner != "" {
		inner, name := splitPath(m.inner)
		return module{file: m.file, inner: inner}, name, true
	}
	if d, isDeclared := r.declarer[m.file]; isDeclared {
		return d.in, d.name, true
	}
	if named("lib.rs", "main.rs")(m.file) {
		return module{}, "", false
	}
	own := strings.TrimSuffix(strings.TrimSuffix(m.file, ".rs"), "/mod")
	for dir := path.Dir(own); strings.Contains("/"+dir+"/", "/src/") && path.Base(dir) != "bin"; dir = path.Dir(dir) {
		if found := r.first(dir+"/mod.rs", dir+".rs", dir+"/lib.rs", dir+"/main.rs"); found != "" {
			return module{file: found}, strings.ReplaceAll(tree.Relative(dir, own), "/", "::"), true
		}
	}
	return module{}, "", false
}

// deepestModule ends a walk up the tree, in which #[path] can make a loop.
const deepestModule = 100

// locate returns the root of a module's crate, and the path from there.
func (r *rust) locate(m module) (root module, segments []string) {
	for range deepestModule {
		holder, name, ok := r.parent(m)
		if !ok {
			break
		}
		m, segments = holder, append(segments, name)
	}
	slices.Reverse(segments)
	return m, segments
}

// IsTest reports whether other files make a test of a file, as Rust's "#[cfg(test)] mod helpers;" does.
func (r *Resolver) IsTest(file string) bool {
	crates, isRust := r.languages[r.FamilyOf(file)]().(*rust)
	if !isRust {
		return false
	}
	for range deepestModule {
		d, isDeclared := crates.declarer[file]
		if !isDeclared || d.inTest {
			return d.inTest
		}
		file = d.in.file
	}
	return false
}
