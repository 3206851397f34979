package verify

import (
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

func (v *verifier) checkFiles(results []*Result) {
	for _, r := range results {
		c := r.Constraint
		for _, place := range c.Places() {
			for _, named := range c.Files {
				v.checkFile(r, named, place)
			}
		}
	}
}

func (v *verifier) checkFile(r *Result, named, place constraint.Place) {
	c := r.Constraint
	candidates := place.Files(v.candidates(c))
	if len(c.In) == 0 {
		place.Base = "." // the file may be outside the log's folder
		candidates = named.Files(v.candidates(c))
	}
	hasOne := map[string]bool{} // by demand
	for _, file := range candidates {
		if !c.NamesFile(named, place, v.path(c, file)) || !v.isPresent(file) {
			continue
		}
		hasOne[demandKey(c, place, file)] = true
		if c.Bans() {
			r.violate(source.Start(file), source.Start(file), "this file exists")
		}
	}
	if c.Bans() || len(r.Problems) > 0 {
		return
	}
	for _, d := range v.demandsOf(r, place) {
		if !hasOne[d.key] {
			r.violateIn(d, "no file "+d.within+"matches "+named.Text)
		}
	}
}

// isRequired reports whether some go.mod requires a module from elsewhere that may hold a package.
func (v *verifier) isRequired(importPath string) bool {
	modules := v.set.Modules()
	for _, modulePath := range modules {
		if modulePath != importPath && tree.Within(modulePath, importPath) {
			return true
		}
	}
	return slices.ContainsFunc(v.goRequirements(), func(required string) bool {
		_, isOwn := modules[modules.Dir(required, ".")]
		return !isOwn && (tree.Within(importPath, required) || tree.Within(required, importPath))
	})
}

// unreadable notes a file that a line applies to and that could not be read, unless it was deleted.
func (v *verifier) unreadable(r *Result, file string, err error) {
	if v.isPresent(file) {
		r.gapf("%s was not checked against the constraints: %v", file, disk.Cause(err))
	}
}
