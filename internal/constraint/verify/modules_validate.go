package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/manifest"
)

// This file finds the lines about modules that cannot fire as they were meant to.

// validateModule reports a name that no manifest could have, given all that the line's manifests declare.
func (v *verifier) validateModule(r *Result, pkg constraint.Package, all []declared) {
	c := r.Constraint
	if !v.OwnsLogs || slices.ContainsFunc(all, func(d declared) bool { return v.names(pkg, d) }) {
		return
	}
	if pkg.Local {
		pkg.Below = true
		covers := func(file string) bool {
			_, ok := pkg.Match(file)
			return ok
		}
		if len(v.filesAt(pkg)) == 0 {
			v.absentThing(r, baseOf(pkg), covers, "there is no folder "+pkg.Text)
		}
		return
	}
	for _, d := range all {
		switch {
		case strings.EqualFold(d.Name, pkg.Path) || strings.EqualFold(d.Name[strings.Index(d.Name, ":")+1:], pkg.Path):
			r.problemf("no manifest has %s; did you mean %q?", pkg, d.Name)
		case c.Bans() && v.isPackageOf(pkg, d, all):
			r.problemf("%s is no module, but a part of %s; write that, or write import for module", pkg, d.Name)
		case strings.Contains(strings.ToLower(d.Name), strings.ToLower(pkg.Path)) || d.Alias == pkg.Path:
			r.nearMiss(d.Pos, fmt.Sprintf("%s, which is not %s", d.describe(false), pkg))
		}
	}
	if strings.HasPrefix(pkg.Path, "node:") || (v.isAllGoModules(c) && v.isStandard(pkg.Path, true)) {
		r.problemf("%s is in the standard library, which no manifest lists; write import for module", pkg)
	}
}

func (v *verifier) isAllGoModules(c *constraint.Constraint) bool {
	return !slices.ContainsFunc(v.filesOf(c), func(file string) bool { return manifest.EcosystemOf(file) != manifest.Go })
}

// isPackageOf reports whether a name lies inside a dependency. In Go it could as well be a
// module of its own, unless the code imports it and no go.mod requires such a module.
func (v *verifier) isPackageOf(pkg constraint.Package, d declared, all []declared) bool {
	if !tree.Within(pkg.Path, d.Name) {
		return false
	}
	isImported := func(e *imports.Edge) bool {
		isCloser := func(other declared) bool { return len(other.Name) > len(d.Name) && tree.Within(e.Written, other.Name) }
		return tree.Within(e.Written, pkg.Path) && !slices.ContainsFunc(all, isCloser)
	}
	return d.ecosystem != manifest.Go || v.anyImport(gofiles.Among(v.snap.Files()), isImported)
}
