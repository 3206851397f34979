package verify

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// This file finds the lines that would silently check nothing.

func (v *verifier) validate(r *Result) {
	c := r.Constraint
	if c.Verb == constraint.Lift {
		v.validateLift(r)
		return
	}
	if c.Verb == constraint.Governs && c.Record.Verb() == "cut" && c.Record.Outcome() == records.Accepted {
		return // what it governs is meant to go
	}
	validatePatterns(r)
	places := v.validatePlaces(r)
	if len(r.Problems) > 0 || c.IsDeclaration() {
		return
	}
	for _, place := range places {
		v.validateReach(r, place)
	}
	if len(r.Problems) > 0 {
		return
	}
	v.validateParts(r)
	for _, pkg := range c.Packages {
		v.validateMajorVersion(r, pkg)
		if c.IsAboutImports() {
			v.validateImported(r, pkg)
		}
	}
}

func (v *verifier) validateLift(r *Result) {
	lift := r.Constraint
	if len(v.set.Lifted(lift)) > 0 {
		return
	}
	found, theirs := v.set.LiftsFrom(lift), v.snap.Repo().InUpstreams(lift.Lifts.Ref)
	switch name := lift.Lifts.Upstream; {
	case name != "" && v.snap.Repo().Upstream(name) == nil:
		r.problemf("adr.yaml has no upstream %q to lift a constraint of", name)
		return
	case len(found) == 0 && name == "" && len(theirs) > 0:
		r.problemf(`there is no %s here; for an upstream's record, write "lift %s"`, lift.Lifts.ID, theirs[0])
		return
	case len(found) == 0:
		r.problemf("there is no %s to lift a constraint of", strings.TrimSpace(name+" "+lift.Lifts.ID))
		return
	case found[0] == lift.Record:
		r.problemf("a record cannot lift its own constraint; lift it in a later one")
		return
	}
	var lines []string
	for _, c := range v.set.Of(found[0]) {
		lines = append(lines, c.Text)
	}
	hint := "; repeat the whole line as it stands there"
	if nearest := suggest.Nearest(lift.Lifts.Line.Text, lines); nearest != "" {
		hint = fmt.Sprintf("; did you mean `%s`?", nearest)
	}
	r.problemf("%s has no constraint `%s`%s", found[0], lift.Lifts.Line, hint)
}

// exists reports whether a place has a file. git lists a deleted one until that is staged.
func (v *verifier) exists(place constraint.Place) bool {
	return place.HasAny(v.snap.Files(), v.isPresent)
}

func (v *verifier) isPresent(file string) bool { return !v.snap.Source().Gone(file) }

// validateReach reports a place in which the line looks at nothing.
func (v *verifier) validateReach(r *Result, place constraint.Place) {
	c := r.Constraint
	applies := func(file string) bool { return c.Reads(file) && c.AppliesIn(place, v.path(c, file)) }
	if c.Kind == constraint.File {
		v.validateFileBan(r)
		return
	}
	if place.HasAny(v.snap.Files(), applies) {
		return
	}

	files := place.Files(v.snap.Files())
	where := place.Text
	if len(c.In) == 0 {
		where = "the log's folder"
	}
	withTests := *c
	withTests.WithTests = true
	switch {
	case !slices.ContainsFunc(files, c.Reads):
		r.problemf("this line checks nothing, since %s has no %s", where, whatIsRead(c))
	case slices.ContainsFunc(files, func(file string) bool { return withTests.AppliesIn(place, v.path(c, file)) }):
		r.problemf(`this line checks nothing, since %s has only tests; add "with tests"`, where)
	default:
		r.problemf("this line checks nothing, since all of %s is excepted, vendored, generated or the log's own", where)
	}
}

// whatIsRead words the sort of file that a line looks at, and what to write for any other.
func whatIsRead(c *constraint.Constraint) string {
	switch {
	case c.IsAboutModules():
		return "go.mod, package.json or other manifest that adrvet reads; for any other, use text"
	case c.Kind == constraint.Setting:
		return "JSON, YAML, TOML or XML; for other formats, use text"
	}
	return "code in a language that adrvet reads; for other languages, use text"
}

// validateFileBan reports "forbid file a/b except a".
func (v *verifier) validateFileBan(r *Result) {
	c := r.Constraint
	for _, named := range c.Files {
		excepts := func(except constraint.Place) bool { return except.Text == named.Text || except.Covers(named.Base) }
		if len(c.In) == 0 && slices.ContainsFunc(c.Except, excepts) {
			r.problemf("this line checks nothing, since all of %s is excepted", named)
		}
	}
}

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
	slices.Sort(folders)
	return slices.Compact(folders)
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
	slices.Sort(paths)
	return slices.Compact(paths)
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
		isFolder := !pkg.Local && len(files) > 0 && (v.isAllGo(c) || slices.Equal(familiesOf(files), onlyGo))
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

// nearestPlace suggests a path for the first segment of a place that does not exist.
func (v *verifier) nearestPlace(c *constraint.Constraint, place constraint.Place) string {
	missing := place.Base
	for path.Dir(missing) != "." && len(tree.Below(v.snap.Files(), path.Dir(missing))) == 0 {
		missing = path.Dir(missing)
	}
	parent := path.Dir(missing)
	var names []string
	for _, file := range tree.Below(v.snap.Files(), parent) {
		name, _, _ := strings.Cut(strings.TrimPrefix(file, parent+"/"), "/")
		names = append(names, name)
	}
	nearest := suggest.Nearest(path.Base(missing), slices.Compact(names))
	if nearest == "" || nearest == path.Base(missing) {
		return ""
	}
	root := c.Record.Log.Root
	mended := strings.Replace(place.Text, tree.Relative(root, missing), tree.Relative(root, path.Join(parent, nearest)), 1)
	return fmt.Sprintf("; did you mean %q?", mended)
}

func didYouMean(word string, choices []string) string {
	if nearest := suggest.Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
