// Package goload loads Go packages, and leaves the repository as it found it.
// It edits no go.mod or go.sum, and runs none of the repository's code.
// The go command chooses its toolchain as it does for go vet.
package goload

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/base/progress"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// The modes.
const (
	// Graph is the imports of the packages, through every chain.
	Graph = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps
	// Types is the syntax and types of the packages. Their dependencies come from the build cache.
	Types = packages.LoadSyntax | packages.NeedModule
)

// A Request names packages of one module.
type Request struct {
	Module   string // its folder, from the root
	Patterns []string
	Mode     packages.LoadMode
	Tests    bool
}

// Load runs the go command. A package that does not compile is returned too,
// with such types as it has. The overlay holds unsaved files, by their paths from the root.
func Load(ctx context.Context, root string, overlay map[string][]byte, req Request) ([]*packages.Package, error) {
	defer progress.Begin(ctx, "waiting for the go command")()
	dir := filepath.Join(root, filepath.FromSlash(req.Module))
	space, err := openWorkspace(dir)
	if err != nil {
		return nil, err
	}
	defer space.close()

	loaded, err := packages.Load(&packages.Config{
		Context:    ctx,
		Mode:       req.Mode,
		Dir:        dir,
		Tests:      req.Tests,
		Overlay:    goOverlay(root, overlay),
		Env:        space.env(),
		BuildFlags: space.flags(),
	}, req.Patterns...)
	if err != nil {
		_, said, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, refusal(root, cmp.Or(said, err.Error()))
	}
	if len(loaded) == 0 && req.Mode != Graph {
		// When the go command fails while asked for types, go/packages drops its words.
		req.Mode = Graph
		_, err = Load(ctx, root, overlay, req)
	}
	return loaded, err
}

// goOverlay leaves out the files that Go does not read, since any overlay makes every dependency load from source.
func goOverlay(root string, overlay map[string][]byte) map[string][]byte {
	files := map[string][]byte{}
	for name, contents := range overlay {
		isSource := path.Ext(name) == ".go"
		if isSource && contents == nil {
			contents = []byte("//go:build ignore\n\npackage deleted\n")
		}
		if contents != nil && (isSource || path.Base(name) == "go.mod") {
			files[filepath.Join(root, filepath.FromSlash(name))] = contents
		}
	}
	return files
}

// IsPackage reports whether the go command would take an import path for one package, and not a flag or a pattern.
func IsPackage(importPath string) bool {
	reserved := []string{"C", "all", "cmd", "main", "std", "tool", "work"}
	return module.CheckImportPath(importPath) == nil && !slices.Contains(reserved, importPath)
}

// Pattern returns the pattern for a folder of a module. Both are from the root.
func Pattern(module, dir string) string { return "./" + tree.Relative(module, dir) }

// Fault returns the first reason that a package does not compile, or "".
func Fault(root string, pkg *packages.Package) string {
	var faults []packages.Error
	for p := range packages.Postorder([]*packages.Package{pkg}) {
		if faults = p.Errors; len(faults) > 0 {
			break
		}
	}
	if len(faults) == 0 {
		return ""
	}
	// The go command repeats the compiler's errors, less clearly.
	fault := faults[max(0, slices.IndexFunc(faults, func(e packages.Error) bool { return e.Kind != packages.ListError }))]
	if fault.Kind == packages.ListError {
		return oneLine(root, fault.Msg)
	}
	return oneLine(root, fault.Error())
}

// refusal words why the go command would not work, with the remedy.
func refusal(root, said string) error {
	reason := oneLine(root, said)
	if strings.Contains(reason, "requires go >=") || strings.Contains(reason, "toolchain") {
		return fmt.Errorf("%s; install that version of Go, or let GOTOOLCHAIN=auto download it", reason)
	}
	return fmt.Errorf(`%s; mend that, so that "go list" works there`, reason)
}

// oneLine returns the first line of substance in what the go command said, with paths from the root.
func oneLine(root, said string) string {
	for line := range strings.Lines(said) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading") {
			line = strings.ReplaceAll(line, root+string(filepath.Separator), "")
			return strings.TrimSuffix(strings.TrimSuffix(line, ":"), "; to add it")
		}
	}
	return "the go command failed"
}
