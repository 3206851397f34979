package check

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// loadPackages loads the Go packages that some patterns match, in whichever
// modules of the repository they lie. The patterns start at the root.
func loadPackages(ctx context.Context, snap *snapshot.Snapshot, patterns []string) ([]*packages.Package, []scope.Gap) {
	if len(patterns) == 0 {
		return nil, nil
	}
	overlay := map[string][]byte{}
	for path, contents := range snap.Overlay() {
		if contents != nil {
			overlay[filepath.Join(snap.Root, filepath.FromSlash(path))] = contents
		}
	}

	var all []*packages.Package
	var gaps []scope.Gap
	byModule := patternsByModule(snap.Files(), patterns)
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		config := &packages.Config{
			Context: ctx,
			Mode:    packages.LoadAllSyntax | packages.NeedModule,
			Dir:     filepath.Join(snap.Root, filepath.FromSlash(module)),
			Tests:   true,
			Overlay: overlay,
			Env:     append(os.Environ(), "GOPACKAGESDRIVER=off"),
		}
		gapf := func(format string, args ...any) {
			pos := source.Start(path.Join(module, "go.mod"))
			gaps = append(gaps, scope.Gap{Pos: pos, Message: fmt.Sprintf(format, args...)})
		}
		loaded, err := packages.Load(config, byModule[module]...)
		if err != nil {
			gapf("the Go packages in %s could not be loaded: %v", module, err)
		}
		for _, pkg := range withoutRepeats(loaded) {
			if pkg.IllTyped {
				gapf("package %s does not compile, so the rules that need types may miss something", pkg.PkgPath)
			}
			all = append(all, pkg)
		}
	}
	return all, gaps
}

// patternsByModule restates each pattern from the folder of every module that it reaches.
func patternsByModule(files, patterns []string) map[string][]string {
	var modules []string
	for _, file := range files {
		if path.Base(file) == "go.mod" && !tree.RoleOf(file).Has(tree.Fixture|tree.Vendored) {
			modules = append(modules, path.Dir(file))
		}
	}
	byModule := map[string][]string{}
	for _, pattern := range patterns {
		dir, recursive := strings.CutSuffix(pattern, "/...")
		dir = path.Clean(dir)
		owner := ""
		for _, module := range modules {
			switch {
			case tree.Within(dir, module):
				if owner == "" || tree.Within(module, owner) {
					owner = module
				}
			case recursive && tree.Within(module, dir):
				byModule[module] = append(byModule[module], "./...")
			}
		}
		if owner == "" {
			continue
		}
		inner := "./" + tree.Relative(owner, dir)
		if recursive {
			inner += "/..."
		}
		byModule[owner] = append(byModule[owner], inner)
	}
	return byModule
}

// withoutRepeats drops each package that was also loaded with its tests, and the tests' generated main packages.
func withoutRepeats(loaded []*packages.Package) []*packages.Package {
	withTests := map[string]bool{}
	for _, pkg := range loaded {
		if pkg.ID != pkg.PkgPath { // "example.com/a [example.com/a.test]"
			withTests[pkg.PkgPath] = true
		}
	}
	return slices.DeleteFunc(loaded, func(pkg *packages.Package) bool {
		return withTests[pkg.ID] || strings.HasSuffix(pkg.ID, ".test")
	})
}
