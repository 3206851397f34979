package resolve

// This file reads package.json. No node_modules is needed, and no package has to be built.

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

// manifest returns the package.json in a folder, or nil.
func (s *script) manifest(dir string) *node.Value {
	if read := s.manifests[dir]; read != nil {
		return read()
	}
	return nil
}

// packageOf returns the folder of the package that holds a path, or else the top.
func (s *script) packageOf(file string) string {
	for dir := range tree.Enclosing(file) {
		if s.manifests[dir] != nil {
			return dir
		}
	}
	return "."
}

// isPackageName tells what a registry or a runtime may offer from an alias, such as "@/db", "~/db" or "#db".
func isPackageName(name string) bool {
	return name != "" && !strings.HasPrefix(name, "@/") && name != "@" && !strings.ContainsAny(name[:1], "~#$/.")
}

// packageName returns the "@shop/db" of "@shop/db/client".
func packageName(name string) string {
	segments := strings.SplitN(name, "/", 3)
	if strings.HasPrefix(name, "@") && len(segments) > 1 {
		return segments[0] + "/" + segments[1]
	}
	return segments[0]
}

// versionOf returns what the nearest package.json that needs a package asks for, or "".
func (s *script) versionOf(file, name string) string {
	version, _ := s.declaration(file, name)
	return version
}

func (s *script) declaration(file, name string) (version, dir string) {
	for dir := range tree.Enclosing(path.Dir(file)) {
		for _, group := range []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"} {
			if declared := settings.At(s.manifest(dir), group, name); declared != nil {
				return cmp.Or(declared.String(), "*"), dir
			}
		}
	}
	return "", ""
}

// findWorkspace returns the packages that a workspace lists. If there is no such list, it returns all.
func (s *script) findWorkspace() map[string][]string {
	manifests := s.ownFiles(named("package.json"))
	var members []string
	for _, file := range slices.Concat(manifests, s.ownFiles(named("pnpm-workspace.yaml", "lerna.json"))) {
		list := s.config(file).Value
		if path.Base(file) == "package.json" {
			list = list.Get("workspaces")
		}
		for _, glob := range cmp.Or(list.Get("packages"), list).Strings() {
			members = append(members, tree.Matching(manifests, path.Dir(file), path.Join(glob, "package.json"))...)
		}
	}
	if len(members) == 0 {
		members = manifests
	}
	workspace := map[string][]string{}
	for _, file := range members {
		name := s.config(file).Get("name").String()
		workspace[name] = append(workspace[name], path.Dir(file))
	}
	return workspace
}

// workspacePackage returns the folder of the repository's own package that a file knows by a name, or "".
func (s *script) workspacePackage(file, name string) string {
	version, declaredIn := s.declaration(file, name)
	protocol, rest, _ := strings.Cut(version, ":")
	if dir := path.Join(declaredIn, rest); (protocol == "file" || protocol == "link") && s.manifest(dir) != nil {
		return dir
	}
	own := s.packageOf(file)
	if s.manifest(own).Get("name").String() == name && s.manifest(own).Get("exports") != nil {
		return own
	}
	// A package that wraps a library may have the library's name.
	dirs := slices.DeleteFunc(slices.Clone(s.workspace()[name]), func(dir string) bool {
		return isFixtureTo(file, dir) || dir == declaredIn
	})
	if len(dirs) == 0 || protocol == "npm" {
		return ""
	}
	return nearest(file, dirs)[0]
}

// inPackage resolves a name by what a package.json says: a # import, a rename, or a package of the workspace.
func (s *script) inPackage(file, name string) (t Target, found bool) {
	if strings.HasPrefix(name, "#") {
		return s.subpathImport(file, name)
	}
	pkg := packageName(name)
	subpath := strings.TrimPrefix(name, pkg)
	if dir := s.workspacePackage(file, pkg); dir != "" {
		return s.exported(dir, "."+subpath, name), true
	}
	if actual, isRenamed := strings.CutPrefix(s.versionOf(file, pkg), "npm:"); isRenamed {
		return outside(External, name, withoutVersion(actual)+subpath), true
	}
	return Target{}, false
}

// withoutVersion returns the "@shop/db" of "@shop/db@2".
func withoutVersion(pkg string) string {
	if i := strings.LastIndex(pkg, "@"); i > 0 {
		return pkg[:i]
	}
	return pkg
}

func (s *script) subpathImport(file, name string) (t Target, found bool) {
	dir := s.packageOf(file)
	list := entries(s.manifest(dir).Get("imports"), name)
	switch {
	case len(list) == 0 || strings.HasPrefix(list[0], "#"):
		return Target{}, false
	case !isRelative(list[0]):
		t = s.target(file, list[0])
		t.Names = append([]string{name}, t.Names...)
		return t, true
	}
	return fileOrAbsent(s.builtFrom(dir, list...), path.Join(dir, list[0]), name), true
}

// exportsOf returns a package's exports in their long form, by subpath.
func exportsOf(manifest *node.Value) *node.Value {
	exports := manifest.Get("exports")
	if list := settings.Fields(exports); exports == nil || (len(list) > 0 && strings.HasPrefix(list[0].Key, ".")) {
		return exports
	}
	return &node.Value{Kind: node.Map, Fields: []node.Field{{Key: ".", Value: exports}}}
}

// exported resolves a subpath, such as "." or "./client", of the package in a folder.
func (s *script) exported(dir, subpath, name string) Target {
	manifest := s.manifest(dir)
	list := entries(exportsOf(manifest), subpath)
	if len(list) == 0 && subpath == "." {
		for _, key := range []string{"source", "module", "main", "types"} {
			list = append(list, manifest.Get(key).Strings()...)
		}
	}
	if found := s.builtFrom(dir, append(list, subpath, path.Join("src", subpath))...); found != "" {
		return localFile(found, name)
	}
	t := absent(path.Join(dir, append(list, subpath)[0]), name)
	isBuilt := len(list) > 0 && slices.Contains(buildFolders, strings.Split(path.Clean(list[0]), "/")[0])
	if isBuilt && slices.ContainsFunc(tree.Below(s.source.Files, dir), ofFamily(find.Script)) {
		t.Doubt = "the source of " + t.Path + " was not found"
	}
	return t
}

var buildFolders = strings.Fields("dist build lib out esm cjs es types")

// builtFrom returns the source of the first of a package's entries that has one, or "".
func (s *script) builtFrom(dir string, entries ...string) string {
	declarations := "" // which say less than the code does
	for _, entry := range entries {
		for _, written := range s.sourcePaths(dir, path.Clean(entry)) {
			found := cmp.Or(s.plainFile(written), s.withExtension(path.Join(written, "index"), impliedExtensions))
			if strings.Contains(path.Base(found), ".d.") {
				declarations = cmp.Or(declarations, found)
			} else if found != "" {
				return found
			}
		}
	}
	return declarations
}

// sourcePaths returns where the source of a package's entry may be: dist/esm/db.js comes from src/db.
func (s *script) sourcePaths(dir, entry string) []string {
	paths := []string{path.Join(dir, entry)}
	stem := entry
	if find.FamilyOf(entry) == find.Script {
		stem = strings.TrimSuffix(strings.TrimSuffix(entry, path.Ext(entry)), ".d")
	}
	for _, project := range s.projects()[dir] {
		options := s.optionsOf(project)
		if built := path.Join(dir, stem); options.outDir != "" && tree.Within(built, options.outDir) {
			from := cmp.Or(options.rootDir, path.Join(dir, "src"))
			paths = append(paths, path.Join(from, tree.Relative(options.outDir, built)))
		}
	}
	for {
		folder, rest, isNested := strings.Cut(stem, "/")
		if !isNested || !slices.Contains(buildFolders, folder) {
			return paths
		}
		stem = rest
		paths = append(paths, path.Join(dir, "src", stem), path.Join(dir, stem))
	}
}
