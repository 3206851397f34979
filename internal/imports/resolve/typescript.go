package resolve

// This file holds TypeScript and JavaScript. It tries what the compiler
// does, in its order: a relative path, the paths of a tsconfig, and then a package.

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/records/node"
)

type script struct {
	*Resolver
	manifests map[string]func() *node.Value // by folder
	projects  func() map[string][]string    // the tsconfig and jsconfig files, by folder
	options   parallel.Memo[string, compilerOptions]
	workspace func() map[string][]string // the folders of the packages, by name
	targets   parallel.Memo[nameIn, Target]
}

func newScript(r *Resolver) *script {
	s := &script{Resolver: r, manifests: map[string]func() *node.Value{}}
	for _, file := range r.source.Files {
		if path.Base(file) == "package.json" {
			s.manifests[path.Dir(file)] = sync.OnceValue(func() *node.Value { return r.config(file).Value })
		}
	}
	s.projects = sync.OnceValue(s.findProjects)
	s.workspace = sync.OnceValue(s.findWorkspace)
	return s
}

func (s *script) resolve(file string, imp find.Import) []Target {
	return []Target{s.targets.Get(nameIn{dir: path.Dir(file), name: imp.Name}, func() Target {
		name, _, _ := strings.Cut(imp.Name, "?")         // "./logo.svg?raw"
		name = name[strings.LastIndexByte(name, '!')+1:] // "raw-loader!./notes.txt"
		t := s.target(file, name)
		if t.Path != "" && isRelative(name) && s.packageOf(t.Path) != s.packageOf(file) {
			t.Names = s.namesOf(t.Path) // a path into another package is an import of that package
		}
		return t
	})}
}

func isRelative(name string) bool {
	return name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
}

func (s *script) target(file, name string) Target {
	if isRelative(name) {
		return s.relative(file, name)
	}
	mapped, doubt := s.mapped(file, name)
	if mapped.Origin == Local {
		return mapped
	}
	if t, found := ofRuntime(name); found {
		return t
	}
	if t, found := s.inPackage(file, name); found {
		return t
	}
	isAlias := !isPackageName(name)
	switch {
	case !isAlias && s.versionOf(file, packageName(name)) != "":
		return outside(External, name)
	case mapped.Origin == Absent:
		return mapped
	case doubt != "":
		return unknown(name, doubt)
	}
	if found := s.byConvention(file, name); found != "" {
		return localFile(found, name)
	}
	if isAlias {
		return s.frameworkAlias(file, name)
	}
	return outside(External, name)
}

func (s *script) relative(file, name string) Target {
	written := path.Join(path.Dir(file), name)
	if tree.Within(written, "..") {
		return unknown(name, "it leads out of the repository")
	}
	if namesFolder := strings.HasSuffix(name, "/") || strings.HasSuffix(name, "."); namesFolder {
		return fileOrAbsent(s.folderFile(written), written)
	}
	return fileOrAbsent(s.moduleFile(written), written)
}

// ofRuntime resolves a name that Node, Bun or Deno knows without a package.json.
func ofRuntime(name string) (t Target, found bool) {
	bare, isNodes := strings.CutPrefix(name, "node:")
	spec, isDenos := strings.CutPrefix(name, "npm:")
	switch {
	case isNodeStandard(bare):
		return outside(Standard, name, bare, "node:"+bare), true
	case isNodes, name == "bun", strings.HasPrefix(name, "bun:"): // node:test is not the package test
		return outside(Standard, name), true
	case isDenos:
		pkg := packageName(spec)
		return outside(External, name, withoutVersion(pkg)+strings.TrimPrefix(spec, pkg)), true
	}
	return Target{}, false
}

// byConvention returns the file that an alias such as "@/db" or "@components/Card" names in its package, or "".
// Vite, webpack and Nuxt define aliases in programs, which are not run.
func (s *script) byConvention(file, name string) string {
	rest := strings.TrimLeft(name, "@~#$")
	if isBareWord := rest == name && !strings.Contains(name, "/"); isBareWord || strings.Contains(name, ":") {
		return ""
	}
	roots := []string{"src", "app", "."}
	if strings.HasPrefix(name, "/") {
		roots = []string{".", "public"}
	}
	for _, root := range roots {
		if found := s.moduleFile(path.Join(s.packageOf(file), root, rest)); found != "" && found != file {
			return found
		}
	}
	return ""
}

// frameworkAlias resolves the names that SvelteKit and Nuxt map in a tsconfig that they generate.
func (s *script) frameworkAlias(file, name string) Target {
	if s.versionOf(file, "@sveltejs/kit") != "" && strings.HasPrefix(name, "$") {
		if tree.Within(name, "$lib") {
			written := path.Join(s.packageOf(file), "src/lib", strings.TrimPrefix(name, "$lib"))
			return fileOrAbsent(s.moduleFile(written), written, name)
		}
		if tree.Within(name, "$app") || tree.Within(name, "$env") || name == "$service-worker" {
			return outside(External, name)
		}
	}
	if s.versionOf(file, "nuxt") != "" && strings.HasPrefix(name, "#") { // #imports, #app
		return outside(External, name, "nuxt")
	}
	return unknown(name, "no tsconfig.json, jsconfig.json or package.json maps it")
}

func fileOrAbsent(found, written string, names ...string) Target {
	if found == "" {
		return absent(written, names...)
	}
	return localFile(found, names...)
}

// sourcesOf holds what may be written with an extension of compiled code, the likeliest first.
var sourcesOf = map[string][]string{
	".js":  {".ts", ".tsx", ".js", ".jsx", ".d.ts"},
	".jsx": {".tsx", ".ts", ".jsx", ".d.ts"},
	".mjs": {".mts", ".mjs", ".d.mts"},
	".cjs": {".cts", ".cjs", ".d.cts"},
}

// impliedExtensions are those that an import may leave off.
var impliedExtensions = strings.Fields(`
	.ts .tsx .js .jsx .d.ts .mts .mjs .cts .cjs .json .vue .svelte
	.native.ts .native.tsx .native.js .ios.ts .ios.tsx .ios.js`)

// moduleFile returns the file that a path in an import means, or "".
func (s *script) moduleFile(written string) string {
	if found := s.plainFile(written); found != "" {
		return found
	}
	return s.folderFile(written)
}

func (s *script) plainFile(written string) string {
	extension := path.Ext(written)
	if found := s.withExtension(strings.TrimSuffix(written, extension), sourcesOf[extension]); found != "" {
		return found
	}
	if extension != "" && s.has(written) {
		return written
	}
	return cmp.Or(s.withExtension(written, impliedExtensions), s.first(written))
}

func (s *script) folderFile(dir string) string {
	if main := s.manifest(dir).Get("main").String(); main != "" {
		if found := s.builtFrom(dir, main); found != "" {
			return found
		}
	}
	return s.withExtension(path.Join(dir, "index"), impliedExtensions)
}

func (s *script) withExtension(stem string, extensions []string) string {
	for _, extension := range extensions {
		if s.has(stem + extension) {
			return stem + extension
		}
	}
	return ""
}

func (s *script) namesOf(file string) []string {
	if name := s.manifest(s.packageOf(file)).Get("name").String(); name != "" {
		return []string{name}
	}
	return nil
}

// matchStar compares a name with a pattern that may have one *, and returns what that stands for.
func matchStar(pattern, name string) (star string, ok bool) {
	before, after, hasStar := strings.Cut(pattern, "*")
	if !hasStar {
		return "", pattern == name
	}
	rest, hasPrefix := strings.CutPrefix(name, before)
	star, hasSuffix := strings.CutSuffix(rest, after)
	return star, hasPrefix && hasSuffix
}

func isNodeStandard(name string) bool {
	module, _, _ := strings.Cut(name, "/")
	return nodeStandard()[module]
}

// nodeStandard holds the modules of Node that need no "node:" before them.
var nodeStandard = wordSet(`
	assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
	events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl
	stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`)
