package verify

// This file finds the lines about Go's packages that could never fire.

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/rule/finding"
	"golang.org/x/mod/module"
)

// validatePackage reports a package of this repository, or of the standard library, that does not exist.
func (v *verifier) validatePackage(r *Result, pkg constraint.Package) {
	c := r.Constraint
	isOwn := pkg.Local || v.set.Modules().Dir(pkg.Path, c.Record.Log.Root) != ""
	if !isOwn {
		if hint, missing := v.missingFromStandard(pkg.Path); missing {
			r.problemf("there is no package %s%s", pkg, hint)
		}
		return
	}

	matches := func(dir string) bool {
		_, ok := v.matchFolder(pkg, dir)
		return ok
	}
	if slices.ContainsFunc(v.goFolders(), matches) {
		v.validateOutsider(r, pkg)
		return
	}
	var others []string
	for _, dir := range v.goFolders() {
		if pkg.Local {
			others = append(others, "./"+tree.Relative(c.Record.Log.Root, dir))
		} else {
			others = append(others, v.set.Modules().ImportPath(dir))
		}
	}
	written := strings.TrimSuffix(pkg.Text, "/...")
	switch {
	case slices.ContainsFunc(others, func(other string) bool { return tree.Within(other, written) }):
		r.problemf("%s holds no package itself; write %[1]s/... for those below it", pkg)
	case pkg.Local || !v.isRequired(pkg.Path): // a module below ours may live in another repository
		base := pkg.Path
		if !pkg.Local {
			base = v.set.Modules().Dir(pkg.Path, c.Record.Log.Root)
		}
		for strings.Contains(base, "*") {
			base = path.Dir(base)
		}
		covers := func(file string) bool { return matches(path.Dir(file)) }
		v.absentThing(r, base, covers, "there is no package "+pkg.Text+didYouMean(written, others))
	}
}

// findGoFolders returns the folders that hold Go files, sorted.
func (v *verifier) findGoFolders() []string {
	var folders []string
	for dir, files := range tree.ByFolder(v.snap.Files()) {
		if slices.ContainsFunc(files, gofiles.Is) {
			folders = append(folders, dir)
		}
	}
	return sorted(folders)
}

// findGoRequirements returns the paths of the modules that some go.mod requires, sorted.
func (v *verifier) findGoRequirements() []string {
	var paths []string
	for dir := range v.set.Modules() {
		m, _ := v.manifests().Read(path.Join(dir, "go.mod")) // a line about modules reports the fault
		for _, required := range m.Dependencies {
			paths = append(paths, required.Name)
		}
	}
	return sorted(paths)
}

// folderWithoutIn returns the "schema" of "forbid import ./errors schema": a folder that is no import path, or "".
func (v *verifier) folderWithoutIn(c *constraint.Constraint) string {
	if len(c.In) > 0 || len(c.Packages) < 2 || !c.IsAboutImports() {
		return ""
	}
	root := c.Record.Log.Root
	for _, pkg := range c.Packages[1:] {
		files := tree.Below(v.snap.Files(), path.Join(root, pkg.Path))
		// In another language, it may be a library's name too.
		isFolder := !pkg.Local && len(files) > 0 && (v.isAllGo(c) || slices.Equal(v.familiesOf(files), onlyGo))
		if !isFolder || v.set.Modules().Dir(pkg.Path, root) != "" {
			continue
		}
		if _, missing := v.missingFromStandard(pkg.Path); missing {
			return pkg.Path
		}
	}
	return ""
}

// missingFromStandard reports whether an import path can only be the standard library's, and is not.
// Without a toolchain nobody can tell.
func (v *verifier) missingFromStandard(importPath string) (hint string, missing bool) {
	first, _, _ := strings.Cut(importPath, "/")
	if strings.Contains(first, ".") || strings.Contains(importPath, "*") || importPath == "C" {
		return "", false
	}
	src, err := v.standard()
	if err != nil {
		return "", false
	}
	if _, err := os.Stat(filepath.Join(src, filepath.FromSlash(importPath))); err == nil || v.isRequired(importPath) {
		return "", false
	}
	if len(tree.Below(v.snap.Files(), importPath)) > 0 {
		return fmt.Sprintf("; did you mean %q?", "./"+importPath), true
	}
	var siblings []string
	entries, _ := os.ReadDir(filepath.Join(src, filepath.FromSlash(path.Dir(importPath)))) // if none, no hint
	for _, entry := range entries {
		siblings = append(siblings, path.Join(path.Dir(importPath), entry.Name()))
	}
	return didYouMean(importPath, siblings), true
}

// validateOutsider reports a ban on a package whose only subjects are inside it, and so may import it.
func (v *verifier) validateOutsider(r *Result, pkg constraint.Package) {
	c := r.Constraint
	if c.Verb != constraint.Forbid {
		return
	}
	home := "" // the match that holds every subject
	for _, place := range c.Places() {
		for _, file := range place.Files(v.snap.Files()) {
			if !gofiles.Is(file) || !c.AppliesIn(place, v.path(c, file)) {
				continue
			}
			matched, isInside := v.matchFolder(pkg, path.Dir(file))
			if !isInside || (home != "" && matched != home) {
				return
			}
			home = matched
		}
	}
	if home == "" || (strings.Contains(pkg.Path, "*") && v.mayGainMatch(c, pkg, home)) {
		return
	}
	r.problemf("this line could never fail, since a package may import what is inside the same match; "+
		"write %s/*/... to keep the folders there apart", v.branching(c, pkg, home))
}

// branching writes the folder at or below a pattern's match in which its packages part ways.
func (v *verifier) branching(c *constraint.Constraint, pkg constraint.Package, home string) string {
	if !pkg.Local {
		return home
	}
	if folders := tree.Below(v.goFolders(), home); len(folders) > 0 {
		for dir := range tree.Enclosing(path.Dir(folders[0])) {
			if !slices.ContainsFunc(folders, func(other string) bool { return !tree.Within(other, dir) }) {
				home = dir
				break
			}
		}
	}
	return strings.TrimSuffix("./"+tree.Relative(c.Record.Log.Root, home), "/.")
}

// mayGainMatch reports whether a pattern with a star has a second match, or is plainly meant for those to come.
// It is not if its one match holds both the line's places and all the Go code.
func (v *verifier) mayGainMatch(c *constraint.Constraint, pkg constraint.Package, home string) bool {
	isOutside := func(dir string) bool {
		matched, _ := v.matchFolder(pkg, dir)
		return matched != home
	}
	return slices.ContainsFunc(c.Places(), func(place constraint.Place) bool { return isOutside(place.Base) }) ||
		slices.ContainsFunc(v.goFolders(), isOutside)
}

// validateMajorVersion warns of a ban on a Go module, or on a package of one, that is required only under another
// major version. Go takes that for another path.
func (v *verifier) validateMajorVersion(r *Result, pkg constraint.Package) {
	if r.Constraint.Verb != constraint.Forbid || pkg.Local {
		return
	}
	meant := ""
	for _, required := range v.goRequirements() {
		unversioned, major, _ := module.SplitPathVersion(required)
		_, isBanned := pkg.Match(required)
		switch {
		case isBanned || tree.Within(pkg.Path, required):
			return
		case major != "" && tree.Within(pkg.Path, unversioned) && !namesMajor(pkg.Path, unversioned):
			meant = required + strings.TrimPrefix(pkg.Text, unversioned)
		}
	}
	isAlsoNamed := func(other constraint.Package) bool { return other.Text == meant }
	if meant != "" && !slices.ContainsFunc(r.Constraint.Packages, isAlsoNamed) {
		r.flawf(finding.Warning, "a ban on %s does not cover %s, which is the only version that go.mod requires", pkg, meant)
	}
}

// namesMajor reports whether an import path picks one major version of a module, as a ban on an old one does.
func namesMajor(importPath, unversioned string) bool {
	next, _, _ := strings.Cut(strings.TrimPrefix(importPath[len(unversioned):], "/"), "/")
	_, major, _ := module.SplitPathVersion(unversioned + "/" + next)
	return major != ""
}
