// Package gofiles answers what the Go drivers need to know about source files:
// which are a pass's own, and which one speaks for the whole module.
package gofiles

import (
	"cmp"
	"go/build"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// Is reports whether a file is named like Go code.
func Is(file string) bool { return strings.HasSuffix(file, ".go") }

// IsSource reports whether a file is named like Go code that is no test.
func IsSource(file string) bool { return Is(file) && !IsTest(file) }

// IsTest reports whether only go test builds a file.
func IsTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// MayBeStandard reports whether an import path could be the standard library's, since it does not start with a host.
func MayBeStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// Position ignores //line comments, except in cgo's copies, where they point back to the source.
func Position(fset *token.FileSet, pos token.Pos) token.Position {
	name := fset.PositionFor(pos, false).Filename
	isCgoCopy := !Is(name) || strings.HasSuffix(name, ".cgo1.go")
	return fset.PositionFor(pos, isCgoCopy)
}

// Name returns the absolute name of the source file at pos, or "" if it has none.
func Name(fset *token.FileSet, pos token.Pos) string {
	name := Position(fset, pos).Filename
	if !Is(name) || strings.HasPrefix(filepath.Base(name), "_") {
		return ""
	}
	abs, _ := filepath.Abs(name)
	return abs
}

// Of returns the source files of a pass, with those that build tags exclude.
func Of(pass *analysis.Pass) []string {
	var names []string
	externalTest := false
	for _, f := range pass.Files {
		if name := Name(pass.Fset, f.Package); name != "" {
			names = append(names, name)
			externalTest = strings.HasSuffix(f.Name.Name, "_test")
		}
	}
	if len(names) == 0 {
		return nil
	}
	// Drivers differ on whether IgnoredFiles is filled in, so look at the folder.
	dir := filepath.Dir(names[0])
	for _, name := range In(dir) {
		if slices.Contains(names, name) || Builds(name) {
			continue
		}
		// Only one of a folder's packages takes the excluded files: p, if there is one, and not p_test.
		if !externalTest || !hasOwnPackage(dir) {
			names = append(names, name)
		}
	}
	return names
}

// Module returns the folder of the module that holds dir, or else dir. A
// package below testdata is no part of the module above it.
func Module(dir string) string {
	module := tree.Nearest(dir, "go.mod")
	if module == "" {
		return dir
	}
	folders := strings.Split(tree.Relative(module, dir), "/")
	if slices.Contains(folders, "testdata") {
		return dir
	}
	return module
}

// In returns the Go files in a folder.
func In(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		name := e.Name()
		if Is(name) && !ignored(name) && e.Type().IsRegular() {
			names = append(names, filepath.Join(dir, name))
		}
	}
	return names
}

// hasOwnPackage reports whether a folder holds more than external tests.
func hasOwnPackage(dir string) bool {
	pkg, _ := build.ImportDir(dir, 0)
	return len(pkg.GoFiles)+len(pkg.CgoFiles)+len(pkg.TestGoFiles) > 0
}

// Builds reports whether a file is built when no tags are given.
func Builds(name string) bool {
	ok, _ := build.Default.MatchFile(filepath.Split(name))
	return ok
}

// BuildsText reports whether a file with some text is built under the tags that GOFLAGS gives.
func BuildsText(name, text string) bool {
	settings := build.Default
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if tags, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			settings.BuildTags = strings.Split(tags, ",")
		}
	}
	settings.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	ok, err := settings.MatchFile(filepath.Split(name))
	return ok || err != nil // parsing it reports the error
}

// Orphan reports whether a file of the module is in a folder that ./... skips
// because build tags exclude all of it, or go.mod says to ignore it.
func Orphan(module, name string) bool {
	rel, err := filepath.Rel(module, name)
	if err != nil || Unlisted(filepath.ToSlash(rel)) {
		return false
	}
	for dir := filepath.Dir(name); dir != module; dir = filepath.Dir(dir) {
		if isModule(dir) {
			return false
		}
	}
	isExcluded := !Builds(name) && !slices.ContainsFunc(In(filepath.Dir(name)), Builds)
	return isExcluded || ignoresOf(module).cover(filepath.Dir(name))
}

// Among returns the Go files in a list.
func Among(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !Is(file) })
}

// Unlisted reports whether ./... skips a file, given from its module's folder, because of a name on its path.
func Unlisted(file string) bool { return slices.ContainsFunc(strings.Split(file, "/"), ignored) }

// Listed reports whether ./... reaches a folder from that of its module.
func Listed(dir string) bool {
	module := tree.Nearest(dir, "go.mod")
	return module == dir || (module != "" && !Unlisted(tree.Relative(module, dir)) && !ignoresOf(module).cover(dir))
}

// ignored reports whether a file or folder holds none of the module's own packages.
func ignored(name string) bool {
	switch name {
	case "testdata", "vendor", "node_modules":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

func isModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// Anchor returns the file whose package reports on the records, so that they
// are reported once. It is the file nearest to top that every build includes,
// or else the nearest that this build does.
func Anchor(top string) string {
	fallback := ""
	ignores := ignoresOf(Module(top))
	for queue := []string{top}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if dir != top && (isModule(dir) || ignores.cover(dir)) {
			continue
		}
		for _, name := range In(dir) {
			if !Builds(name) {
				continue
			}
			if inEveryBuild(name) {
				return name
			}
			fallback = cmp.Or(fallback, name)
		}
		queue = append(queue, subfolders(dir)...)
	}
	return fallback
}

// inEveryBuild reports whether a file is built with any tags, and without tests or cgo.
func inEveryBuild(name string) bool {
	if IsTest(name) {
		return false
	}
	f, err := disk.Read(filepath.Dir(name), filepath.Base(name), disk.MaxSource)
	return err == nil && !strings.Contains(f.Text, "//go:build") && !strings.Contains(f.Text, `import "C"`)
}

func subfolders(dir string) []string {
	var folders []string
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if e.IsDir() && !ignored(e.Name()) {
			folders = append(folders, filepath.Join(dir, e.Name()))
		}
	}
	return folders
}
