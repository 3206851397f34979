package verify

// This file finds the lines about imports that could never fire. Go's own cases are in validate_go.go.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/rule/finding"
)

// validateImported reports a name or a path that no code in the line's places could import.
func (v *verifier) validateImported(r *Result, pkg constraint.Package) {
	c := r.Constraint
	t := v.thingOf(c, pkg)
	families := v.familiesIn(c)
	holdsOnlyGo := pkg.Local && slices.Contains(families, find.Go) && slices.Equal(t.families(), onlyGo)
	switch {
	case len(families) == 0:
	case !slices.ContainsFunc(families, t.isAbout):
		r.problemf("no import in %s can be written %s%s", listOf(namesOf(families)), pkg, v.spellingHint(c, pkg))
	case v.isAllGo(c) || t.isGoAlone() || holdsOnlyGo:
		v.validatePackage(r, pkg)
	case pkg.Local:
		v.validateImportedPath(r, t)
	default:
		v.validateImportedName(r, t)
	}
}

func namesOf(families []find.Family) []string {
	names := make([]string, len(families))
	for i, family := range families {
		names[i] = string(family)
	}
	return names
}

// spellingHint says what a name that no import can have may have been meant as.
func (v *verifier) spellingHint(c *constraint.Constraint, pkg constraint.Package) string {
	asPath := pkg
	asPath.Local, asPath.Path = true, path.Join(c.Record.Log.Root, pkg.Path)
	imported := resolve.PythonImportName(pkg.Path)
	switch {
	case len(v.filesAt(asPath)) > 0:
		return fmt.Sprintf("; did you mean %q?", "./"+pkg.Text)
	case slices.Contains(v.familiesIn(c), find.Python) && !strings.ContainsAny(imported, "/:@#"):
		return fmt.Sprintf("; did you mean %q? For the name in a manifest, use module", imported)
	}
	return ""
}

func (v *verifier) validateImportedPath(r *Result, t *thing) {
	c := r.Constraint
	switch {
	case len(v.filesAt(t.Package)) == 0:
		if !v.isImported(c, t) { // or else it is generated
			v.absentImport(r, t)
		}
	case !slices.ContainsFunc(v.familiesIn(c), t.mayHold) && !v.isImported(c, t):
		r.problemf("this line checks nothing, since %s holds only %s, which its places cannot import",
			t.Text, listOf(namesOf(t.families())))
	default:
		v.validateOutsiders(r, t)
	}
}

func (v *verifier) absentImport(r *Result, t *thing) {
	c := r.Constraint
	if slices.Contains(v.familiesIn(c), find.Go) && path.Ext(t.Path) == "" {
		v.validatePackage(r, t.Package)
		return
	}
	covers := func(file string) bool { return t.matchFile(find.Script, file) != "" }
	hint := v.nearestPlace(c, constraint.Place{Text: t.Text, Base: t.base})
	v.absentThing(r, t.base, covers, "there is no file or folder "+t.Text+hint)
}

func (v *verifier) validateImportedName(r *Result, t *thing) {
	c := r.Constraint
	doubt := v.doubtAbout(c, t)
	switch {
	case doubt == "":
		v.validateOutsiders(r, t)
	case !v.isImported(c, t):
		r.flawf(finding.Warning, "%s", doubt)
	}
}

// doubtAbout says why a name looks like a slip, or returns "". A library that nobody uses is none.
func (v *verifier) doubtAbout(c *constraint.Constraint, t *thing) string {
	if meant := v.pythonSpelling(c, t); meant != "" {
		return fmt.Sprintf("Python imports %s as %s", t.Text, meant)
	}
	first, _, isNested := strings.Cut(t.Path, "/")
	if slices.Contains(v.familiesIn(c), find.Go) && isNested && v.isStandard(first, true) {
		if hint, isMissing := v.missingFromStandard(t.Path); isMissing && hint != "" {
			return "Go has no package " + t.Text + hint
		}
	}
	if strings.Contains(t.Path, "*") {
		return ""
	}
	return v.doubtAboutOwnName(c, t)
}

// pythonSpelling returns the name by which Python imports a library, if the line has another, or else "".
func (v *verifier) pythonSpelling(c *constraint.Constraint, t *thing) string {
	families := v.familiesIn(c)
	if !slices.Contains(families, find.Python) {
		return ""
	}
	if len(families) == 1 && resolve.IsKnownDistribution(t.Path) {
		return resolve.PythonImportName(t.Path)
	}
	lower := strings.ToLower(t.Path)
	importsLower := func(e *imports.Edge) bool {
		return e.Family == find.Python && strings.HasPrefix(e.Written+".", lower+".")
	}
	if lower != t.Path && v.anyImport(v.filesOf(c), importsLower) {
		return lower
	}
	return ""
}

// doubtAboutOwnName is [verifier.doubtAbout] for a name that may be meant for the repository's own code.
func (v *verifier) doubtAboutOwnName(c *constraint.Constraint, t *thing) string {
	isAbsent := false
	for _, file := range v.samplesOf(c) {
		for _, e := range v.snap.Imports().Imagine(file, t.Path) {
			isFolder := e.Path != "" && len(tree.Below(v.snap.Files(), e.Path)) > 0
			if t.isAbout(e.Family) && (e.Origin == resolve.Local || isFolder) {
				return ""
			}
			isAbsent = isAbsent || (t.isAbout(e.Family) && e.Origin == resolve.Absent && e.Family != find.Script)
		}
	}
	if isAbsent {
		return t.Text + " would be this repository's own, and is not there"
	}
	isNested := strings.Contains(t.Path, "/")
	if isNested && v.spellingHint(c, t.Package) != "" && len(tree.Below(v.snap.Files(), t.Path)) > 0 {
		return fmt.Sprintf("%s is read as the name of a library; did you mean %q?", t.Text, "./"+t.Text)
	}
	return ""
}

// samplesOf returns the first file of each family that a line applies to.
func (v *verifier) samplesOf(c *constraint.Constraint) []string {
	return v.domainOf(c).samples.Get(func() []string {
		var samples []string
		seen := map[find.Family]bool{"": true}
		for file := range v.subjectsOf(c) {
			if family := v.familyOf(file); !seen[family] {
				seen[family] = true
				samples = append(samples, file)
			}
		}
		return samples
	})
}

// isImported reports whether any file of the languages of a line imports one of its things.
func (v *verifier) isImported(c *constraint.Constraint, t *thing) bool {
	isForeign := func(file string) bool { return !slices.Contains(v.familiesIn(c), v.familyOf(file)) }
	files := slices.DeleteFunc(slices.Clone(v.snap.Files()), isForeign)
	return v.anyImport(files, func(e *imports.Edge) bool { return t.match(e) != "" })
}

func (v *verifier) anyImport(files []string, wanted func(*imports.Edge) bool) bool {
	graph := v.snap.Imports()
	if graph.Load(v.ctx, files) != nil {
		return false
	}
	return slices.ContainsFunc(files, func(file string) bool { return slices.ContainsFunc(graph.Of(file).Edges, wanted) })
}

// validateOutsiders reports a ban on a thing that holds all the files that the ban applies to.
func (v *verifier) validateOutsiders(r *Result, t *thing) {
	c := r.Constraint
	if c.Verb != constraint.Forbid || !t.Local || strings.Contains(t.Path, "*") {
		return
	}
	for file := range v.subjectsOf(c) {
		if t.home(file) == "" {
			return
		}
	}
	r.problemf("this line could never fail, since a file may import what is inside the same match; "+
		"write %s/* to keep the folders there apart", strings.TrimSuffix(t.Text, "/..."))
}

// validateParts reports layers or cycles that have nothing to keep apart.
func (v *verifier) validateParts(r *Result) {
	c := r.Constraint
	if c.Kind != constraint.Cycles && c.Kind != constraint.Layering {
		return
	}
	parts := NewParts(v.snap.Imports(), c.In)
	found := map[Part]bool{}
	filled := map[int]bool{} // by place
	for file := range v.subjectsOf(c) {
		part := parts.OfFile(file)
		found[part], filled[part.place] = true, true
	}
	hasGlob := slices.ContainsFunc(c.In, func(place constraint.Place) bool { return strings.Contains(place.Text, "*") })
	switch {
	case c.Kind == constraint.Cycles && len(found) == 1 && !hasGlob:
		r.problemf("this line could never fail, since %s is one node; write %[1]s/* for what is in it", c.In[0])
	case c.Kind == constraint.Cycles && len(found) == 1:
		r.flawf(finding.Warning, "this line cannot fail yet, since only one match of its places has code")
	case c.Kind == constraint.Layering:
		for i, place := range c.In {
			if !filled[i] && v.exists(place) {
				r.problemf("the layer %s is empty, since all of its code is in other layers", place)
			}
		}
	}
}
