package verify

import (
	"path"
	"slices"

	"golang.org/x/mod/modfile"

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
	for _, file := range candidates {
		if !c.NamesFile(named, place, v.path(c, file)) || !v.isPresent(file) {
			continue
		}
		if c.Verb == constraint.Require {
			return
		}
		r.violate(source.Start(file), source.Start(file), "this file exists")
	}
	if c.Verb == constraint.Require && len(r.Problems) == 0 {
		r.violate(c.Pos, c.End, "no file "+within(c, place)+"matches "+named.Text)
	}
}

func (v *verifier) checkModules(results []*Result) {
	for _, r := range results {
		c := r.Constraint
		var sightings []sighting
		for _, name := range v.filesOf(c) {
			file, mod, err := v.readGoMod(name)
			if err != nil {
				v.unreadable(r, name, err)
				continue
			}
			for _, required := range mod.Require {
				for i, pattern := range c.Packages {
					if _, ok := v.matchImport(pattern, required.Mod.Path, name); ok {
						start := file.Pos(required.Syntax.Start.Byte)
						end := file.Pos(required.Syntax.End.Byte)
						sightings = append(sightings, sighting{thing: i, pos: start, end: end, what: requires(required)})
					}
				}
			}
		}
		v.judge(r, sightings, describe("requires", c.Packages))
	}
}

func requires(required *modfile.Require) string {
	if required.Indirect {
		return "this module indirectly requires " + required.Mod.Path
	}
	return "this module requires " + required.Mod.Path
}

func (v *verifier) readGoMod(name string) (*source.File, *modfile.File, error) {
	file, err := v.snap.Source().Read(name, disk.MaxConfig)
	if err != nil {
		return nil, nil, err
	}
	mod, err := modfile.ParseLax(name, []byte(file.Text), nil)
	return file, mod, err
}

// isRequired reports whether some go.mod requires a module from elsewhere that may hold a package.
func (v *verifier) isRequired(importPath string) bool {
	modules := v.set.Modules()
	holds := func(required *modfile.Require) bool {
		_, isOwn := modules[modules.Dir(required.Mod.Path, ".")]
		return !isOwn && (tree.Within(importPath, required.Mod.Path) || tree.Within(required.Mod.Path, importPath))
	}
	for dir, modulePath := range modules {
		_, mod, err := v.readGoMod(path.Join(dir, "go.mod"))
		isAbove := modulePath != importPath && tree.Within(modulePath, importPath)
		if isAbove || (err == nil && slices.ContainsFunc(mod.Require, holds)) {
			return true
		}
	}
	return false
}

// unreadable notes a file that a line applies to and that could not be read, unless it was deleted.
func (v *verifier) unreadable(r *Result, file string, err error) {
	if v.isPresent(file) {
		r.gapf("%s was not checked against the constraints: %v", file, disk.Cause(err))
	}
}
