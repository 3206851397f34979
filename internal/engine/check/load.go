package check

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// loadPackages loads the Go packages that the rules ask for, in whichever modules of the repository they lie.
func loadPackages(ctx context.Context, snap *snapshot.Snapshot, opts Options) ([]*packages.Package, []scope.Gap) {
	if opts.Types == TypesNever || opts.Types == TypesLeftToDriver {
		return nil, nil
	}
	needs := bind.NeedsOf(opts.Rules...)
	required := needs.Required().Packages(snap)
	patterns := required
	if opts.Types == TypesIfUseful {
		patterns = needs.Packages(snap)
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	byModule := patternsByModule(snap.Files(), patterns)

	// Facts come only from syntax. A plain analyzer is promised those of every
	// dependency, and one module may need another's. Else the build cache spares parsing them.
	mode := goload.Types
	if len(byModule) > 1 || len(required) > 0 {
		mode |= packages.NeedDeps
	}

	var all []*packages.Package
	var gaps []scope.Gap
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		gapf := func(format string, args ...any) {
			pos := source.Start(path.Join(module, "go.mod"))
			gaps = append(gaps, scope.Gap{Pos: pos, Message: fmt.Sprintf(format, args...), Blind: true})
		}
		req := goload.Request{Module: module, Patterns: byModule[module], Mode: mode, Tests: true}
		loaded, err := goload.Load(ctx, snap.Root, snap.Overlay(), req)
		if err != nil {
			gapf("the Go packages in %s could not be loaded: %v", module, err)
		}
		roots := withoutRepeats(slices.Clone(loaded))
		for _, pkg := range roots {
			if fault := goload.Fault(snap.Root, pkg); fault != "" {
				gapf("package %s does not compile, so the rules that need types may miss something: %s", pkg.PkgPath, fault)
			}
		}
		for _, pkg := range slices.Collect(packages.Postorder(loaded)) {
			maps.DeleteFunc(pkg.Imports, func(_ string, imported *packages.Package) bool { return imported.TypesInfo == nil })
		}
		all = append(all, slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return len(pkg.Syntax) == 0 })...)
	}
	return all, gaps
}

// patternsByModule restates each pattern from the folder of every module that it reaches.
func patternsByModule(files, patterns []string) map[string][]string {
	modules := gofiles.Modules{} // only their folders matter
	for _, file := range files {
		if path.Base(file) == "go.mod" && !tree.RoleOf(file).Has(tree.Fixture|tree.Vendored) {
			modules[path.Dir(file)] = ""
		}
	}
	byModule := map[string][]string{}
	for _, pattern := range patterns {
		dir, recursive := strings.CutSuffix(pattern, "/...")
		dir = path.Clean(dir)
		for module := range modules {
			if recursive && module != dir && tree.Within(module, dir) {
				byModule[module] = append(byModule[module], "./...")
			}
		}
		owner := modules.Holding(dir)
		if owner == "" {
			continue
		}
		inner := goload.Pattern(owner, dir)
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
