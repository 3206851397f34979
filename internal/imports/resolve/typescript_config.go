package resolve

// This file reads tsconfig.json and jsconfig.json.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/records/node"
)

// compilerOptions are those that bear on imports. Each folder is from the root, and "" if it is not set.
type compilerOptions struct {
	paths     *node.Value
	pathsDir  string // of the file that has the paths
	baseURL   string
	outDir    string
	rootDir   string
	configDir string
	doubt     string // why some may be missing
}

// findProjects returns the files that govern each folder: the usual one and those that it refers to, or else all.
func (s *script) findProjects() map[string][]string {
	projects := map[string][]string{}
	for _, file := range s.ownFiles(isProjectFile) {
		projects[path.Dir(file)] = append(projects[path.Dir(file)], file)
	}
	for dir, files := range projects {
		usual := s.first(path.Join(dir, "tsconfig.json"), path.Join(dir, "jsconfig.json"))
		if usual == "" {
			continue
		}
		projects[dir] = []string{usual}
		for _, reference := range s.config(usual).Get("references").Each() {
			if other := path.Join(dir, reference.Get("path").String()); slices.Contains(files, other) {
				projects[dir] = append(projects[dir], other)
			}
		}
	}
	return projects
}

func isProjectFile(file string) bool {
	name := path.Base(file)
	return name == "jsconfig.json" || (strings.HasPrefix(name, "tsconfig") && strings.HasSuffix(name, ".json"))
}

func (s *script) optionsOf(project string) compilerOptions {
	return s.options.Get(project, func() compilerOptions {
		options := compilerOptions{configDir: path.Dir(project)}
		s.inherit(&options, project, map[string]bool{})
		return options
	})
}

// inherit fills in the options that are not set yet, from a file and from those that it extends.
func (s *script) inherit(options *compilerOptions, file string, seen map[string]bool) {
	if seen[file] {
		return
	}
	seen[file] = true
	config := s.config(file)
	own := config.Get("compilerOptions")
	folder := func(key string) string {
		if !own.Get(key).Is(node.Scalar) {
			return ""
		}
		return options.join(path.Dir(file), own.Get(key).String())
	}
	options.doubt = cmp.Or(options.doubt, config.fault)
	options.baseURL = cmp.Or(options.baseURL, folder("baseUrl"))
	options.outDir = cmp.Or(options.outDir, folder("outDir"))
	options.rootDir = cmp.Or(options.rootDir, folder("rootDir"))
	if options.paths == nil {
		options.paths, options.pathsDir = own.Get("paths"), path.Dir(file)
	}
	for _, parent := range slices.Backward(config.Get("extends").Strings()) {
		if found := s.extended(file, parent); found != "" {
			s.inherit(options, found, seen)
		}
	}
}

// Extended returns the file that the "extends" of a tsconfig names, or "".
func (r *Resolver) Extended(file, name string) string {
	s, _ := r.languages[find.Script]().(*script)
	return s.extended(file, name)
}

// extended returns the file that an "extends" names, or "" if it is a library's or is generated.
func (s *script) extended(file, name string) string {
	written := path.Join(path.Dir(file), name)
	if !isRelative(name) {
		dir := s.workspacePackage(file, packageName(name))
		if dir == "" {
			return ""
		}
		subpath := "." + strings.TrimPrefix(name, packageName(name))
		exported := append(entries(exportsOf(s.manifest(dir)), subpath), subpath)
		written = path.Join(dir, exported[0])
	}
	return s.first(written, written+".json", path.Join(written, "tsconfig.json"))
}

func (o *compilerOptions) join(dir, written string) string {
	if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
		return path.Join(o.configDir, rest)
	}
	return path.Join(dir, written)
}

// mapped resolves a name by the nearest project's paths and baseUrl. The target is Local, or Absent
// if a path is meant for the name, or else External. What can only be an alias may be an outer project's.
func (s *script) mapped(file, name string) (t Target, doubt string) {
	for dir := range tree.Enclosing(path.Dir(file)) {
		for _, project := range s.projects()[dir] {
			options := s.optionsOf(project)
			doubt = cmp.Or(doubt, options.doubt)
			if found := s.mappedBy(options, name); found.Origin == Local {
				return found, ""
			} else if t.Origin != Absent {
				t = found
			}
		}
		if len(s.projects()[dir]) > 0 && (isPackageName(name) || t.Origin == Absent) {
			break
		}
	}
	return t, doubt
}

func (s *script) mappedBy(options compilerOptions, name string) Target {
	t := outside(External, name)
	for _, entry := range entries(options.paths, name) {
		written := options.join(cmp.Or(options.baseURL, options.pathsDir), entry)
		if found := s.moduleFile(written); found != "" {
			return localFile(found, name)
		}
		pattern, _ := bestPattern(options.paths, name)
		isLibrary := pattern.Key == "*" || tree.FolderRole(written).Has(tree.Vendored)
		if t.Origin == External && !isLibrary {
			t = absent(written, name)
		}
	}
	if options.baseURL != "" {
		if found := s.moduleFile(path.Join(options.baseURL, name)); found != "" {
			return localFile(found, name)
		}
	}
	return t
}

// bestPattern returns the key of "paths", "exports" or "imports" that fits a name: the same, or else the longest.
func bestPattern(patterns *node.Value, name string) (best node.Field, star string) {
	longest := -1
	for _, field := range settings.Fields(patterns) {
		if field.Key == name {
			return field, ""
		}
		if text, ok := matchStar(field.Key, name); ok && strings.Index(field.Key, "*") > longest {
			best, star, longest = field, text, strings.Index(field.Key, "*")
		}
	}
	return best, star
}

// entries returns all that the best of some patterns maps a name to, under any conditions.
func entries(patterns *node.Value, name string) []string {
	pattern, star := bestPattern(patterns, name)
	list := leaves(pattern.Value)
	for i := range list {
		list[i] = strings.ReplaceAll(list[i], "*", star)
	}
	return list
}

func leaves(v *node.Value) []string {
	if v.Is(node.Scalar) {
		return []string{v.Text}
	}
	var list []string
	for _, field := range settings.Fields(v) {
		list = append(list, leaves(field.Value)...)
	}
	if v.Is(node.List) {
		for _, item := range v.Items {
			list = append(list, leaves(item)...)
		}
	}
	return list
}
