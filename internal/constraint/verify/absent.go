package verify

// This file judges a line that names what is not there. That is a slip, unless the decision was to be rid of it.

import (
	"fmt"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/rule/finding"
)

const mayBeDeleted = " (only the full history can show whether it was deleted)"

// absentThing judges a line about a file or folder of the repository that is not there. covers picks its files.
func (v *verifier) absentThing(r *Result, base string, covers func(file string) bool, problem string) {
	if r.toleratesAbsence() {
		r.nearMiss(token.Position{}, problem)
		return
	}
	if r.Constraint.Verb == constraint.Require {
		r.problemf("%s", problem)
		return
	}
	absence, movedTo := v.history().WhyAbsent(base, covers)
	r.judgeAbsence(absence, movedTo, problem)
}

// absentPackage is absentThing for the Go package in a folder.
func (v *verifier) absentPackage(r *Result, dir, problem string) {
	v.absentThing(r, dir, func(file string) bool { return path.Dir(file) == dir }, problem)
}

// absentName judges a line about a word that the package in a folder does not declare.
func (v *verifier) absentName(r *Result, dir, word, problem string) {
	if r.toleratesAbsence() {
		r.nearMiss(token.Position{}, problem)
		return
	}
	if c := r.Constraint; isUpstreams(c) && dir != "" { // the package is here, and lacks what is required of it
		r.violate(c.Pos, c.End, problem)
		return
	}
	if !r.Constraint.Bans() || dir == "" {
		r.problemf("%s", problem)
		return
	}
	absence := v.history().WhyLacksWord(dir, word)
	if absence == history.Unrecorded {
		absence = history.NeverThere // a name is far more often misspelt than a folder
	}
	r.judgeAbsence(absence, "", problem)
}

func (r *Result) judgeAbsence(absence history.Absence, movedTo, problem string) {
	switch {
	case absence == history.Deleted:
		r.nearMiss(token.Position{}, problem+"; it was deleted, and the line keeps it from coming back")
	case absence == history.NeverThere || !r.Constraint.Record.Enforceable():
		r.problemf("%s", problem)
	case absence == history.Moved:
		r.flawf(finding.Warning, "%s; its code has moved, as to %s, where the line does not follow it", problem, movedTo)
	default:
		r.flawf(finding.Warning, "%s%s", problem, mayBeDeleted)
	}
}

// validatePlaces reports the places of a line that have no file, and returns those after "in" that have.
func (v *verifier) validatePlaces(r *Result) []constraint.Place {
	c := r.Constraint
	for _, place := range c.Except {
		if v.exists(place) {
			continue
		}
		// The line is then stricter than it says, and is still checked.
		if problem := v.absentPlace(r, place); problem != "" {
			r.flawf(finding.Error, "%s", problem)
		}
	}
	if len(c.In) == 0 {
		return c.Places()
	}
	return slices.DeleteFunc(slices.Clone(c.In), func(place constraint.Place) bool {
		if v.exists(place) {
			return false
		}
		if !c.Bans() {
			r.problemf("%s matches no file%s", place, v.nearestPlace(c, place))
		} else if problem := v.absentPlace(r, place); problem != "" {
			r.problemf("%s", problem)
		}
		return true
	})
}

// absentPlace says what is wrong with a place that has no file, or returns "" if it was, or may have been, deleted.
// One that was moved is a fault, since its code is still there and is no longer checked.
func (v *verifier) absentPlace(r *Result, place constraint.Place) (problem string) {
	problem = fmt.Sprintf("%s matches no file", place)
	absence, movedTo := history.NeverThere, ""
	if r.Constraint.Record.Enforceable() {
		absence, movedTo = v.history().WhyAbsent(place.Base, place.Covers)
	}
	switch absence {
	case history.Deleted:
		r.nearMiss(token.Position{}, problem+", since it was deleted")
		return ""
	case history.CutOff:
		r.flawf(finding.Warning, "%s%s", problem, mayBeDeleted)
		return ""
	case history.Moved:
		return fmt.Sprintf("%s; its code has moved, as to %s", problem, movedTo)
	}
	return problem + v.nearestPlace(r.Constraint, place)
}

// nearestPlace suggests a path for the first segment of a place that does not exist.
func (v *verifier) nearestPlace(c *constraint.Constraint, place constraint.Place) string {
	root := c.Record.Log.Root
	if fromTop, err := constraint.NewPlace(".", place.Text); err == nil && root != "." && v.exists(fromTop) {
		return fmt.Sprintf("; a place starts at %s, which the log governs", root)
	}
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
	mended := strings.Replace(place.Text, tree.Relative(root, missing), tree.Relative(root, path.Join(parent, nearest)), 1)
	return fmt.Sprintf("; did you mean %q?", mended)
}
