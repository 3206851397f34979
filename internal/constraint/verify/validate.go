package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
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
