package constraint

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/records"
)

// A Path is a file's path from the root, with what its name says about it.
// Make it once to ask many constraints of one log about the file.
type Path struct {
	Name string
	role tree.Role
	own  bool // it is one of the log's own files
}

// IsTest reports whether the file is a test or a fixture as a whole.
func (p Path) IsTest() bool { return p.role.Has(tree.Test | tree.Fixture) }

// Path prepares a path, from the root, for the constraints of a log. The file need not exist.
func (s *Set) Path(log *records.Log, file string) Path {
	root := "."
	if tree.Within(file, log.Root) {
		root = log.Root // a project that is itself kept in testdata is not all fixtures
	}
	p := project{has: func(name string) bool { return s.repo.Has(path.Join(root, name)) }}
	own := InLog(log, file)
	if log.Upstream != "" { // its lines leave our logs alone, in which a lift repeats one
		own = slices.ContainsFunc(s.repo.Logs, func(ours *records.Log) bool { return InLog(ours, file) })
	}
	return Path{Name: file, role: p.roleOf(from(root, file)), own: own}
}

// PathOf prepares a path for a line that is in no log. Has says whether the repository has a file.
func PathOf(file string, has func(file string) bool) Path {
	return Path{Name: file, role: project{has: has}.roleOf(file)}
}

// InLog reports whether a file is a record, an index or the settings of a log.
func InLog(log *records.Log, file string) bool {
	if file == log.Config.Path {
		return true
	}
	if !tree.Within(file, log.Dir) {
		return false
	}
	isOnePage := len(log.Records) > 0 && log.Records[0].Shared
	if hasOwnFolder := log.Dir != log.Root && !isOnePage; hasOwnFolder {
		return !gofiles.Is(file)
	}
	return log.Has(file)
}

// AppliesToAny reports whether a line has anything to say about one of some sorted files, which need not exist.
func (s *Set) AppliesToAny(c *Constraint, files ...string) bool {
	applies := func(file string) bool { return c.Applies(s.Path(c.Record.Log, file)) }
	reads := func(file string) bool { return c.Reads(file) && applies(file) }
	return slices.ContainsFunc(c.Footprint(), func(place Place) bool { return place.HasAny(files, reads) })
}

// Footprint returns places that hold every file to which the line applies.
func (c *Constraint) Footprint() []Place {
	switch {
	case c.IsDeclaration():
		var places []Place
		for _, name := range c.Names {
			places = append(places, Place{Base: name.Dir})
		}
		return places
	case c.Kind == File && len(c.In) == 0:
		return c.Files
	}
	return c.Places()
}

// IsWide reports whether the line is about all that its log governs, and not about any one part of that.
func (c *Constraint) IsWide() bool {
	isAnywhere := func(place Place) bool {
		return place.Base == c.Record.Log.Root && (place.glob == "" || strings.HasPrefix(place.glob, "**"))
	}
	return c.Checks() && !c.IsDeclaration() && c.Kind != File && slices.ContainsFunc(c.Places(), isAnywhere)
}

// Applies reports whether the line has anything to say about a file. A governs line applies to all that it names.
func (c *Constraint) Applies(file Path) bool {
	switch {
	case c.Verb == Lift:
		return false
	case c.IsDeclaration():
		declares := func(name Name) bool { return name.Dir == path.Dir(file.Name) }
		return gofiles.IsSource(file.Name) && slices.ContainsFunc(c.Names, declares)
	}
	for _, place := range c.Places() {
		if c.AppliesIn(place, file) {
			return true
		}
	}
	return false
}

// Places returns the places after "in", or else the whole folder that the log governs.
func (c *Constraint) Places() []Place {
	if len(c.In) > 0 {
		return c.In
	}
	return []Place{{Text: ".", Base: c.Record.Log.Root}}
}

// Relative writes a path as the line would, from the folder that its log governs.
func (c *Constraint) Relative(name string) string { return tree.Relative(c.Record.Log.Root, name) }

// AppliesIn reports whether the line applies to a file by way of one of its [Constraint.Places].
func (c *Constraint) AppliesIn(place Place, file Path) bool {
	if c.Kind == File {
		return slices.ContainsFunc(c.Files, func(named Place) bool { return c.NamesFile(named, place, file) })
	}
	return c.Reads(file.Name) && place.Covers(file.Name) && c.exemptsIn(place, file) == ""
}

// An Exemption is why a line leaves out a file in its places.
type Exemption string

// The exemptions that a file's path can give.
const (
	Excepted  Exemption = "excepted"
	Vendored  Exemption = "vendored"
	Generated Exemption = "generated"
	LogsOwn   Exemption = "a part of the log"
	TestCode  Exemption = `tests and fixtures count only "with tests"`
	Foreign   Exemption = "in a language or a format that this kind of line does not read"
)

// Exempts says why the line leaves out a file in its places, or returns "" if the file counts.
func (c *Constraint) Exempts(file Path) Exemption {
	var why Exemption
	for _, place := range c.Places() {
		if !place.Covers(file.Name) {
			continue
		}
		if why = c.exemptsIn(place, file); why == "" {
			break
		}
	}
	return why
}

func (c *Constraint) exemptsIn(place Place, file Path) Exemption {
	switch {
	case c.excepts(file.Name):
		return Excepted
	case c.Verb == Governs:
		return ""
	case c.IsAboutModules() && file.role == tree.Test && manifest.IsOfTests(file.Name) && !c.WithoutDev:
		return "" // the dependencies of tests count, as they do in any other manifest
	case file.own && (c.Kind == Text || c.Kind == Matches):
		return LogsOwn
	case c.Kind == File && c.AppliesIn(place, file):
		return ""
	case place.Base == file.Name:
		return c.exemptsRole(file.role, ^tree.Vendored)
	}
	return c.exemptsRole(file.role, place.roles&^tree.Vendored)
}

// NamesFile reports whether one of [Constraint.Files] is a file in a place. It
// may be written from the log's folder or from the place: "README.md in services/*".
func (c *Constraint) NamesFile(named, place Place, file Path) bool {
	folder, ok := place.Match(file.Name)
	if !ok || c.excepts(file.Name) {
		return false
	}
	fromPlace := path.Join(c.Record.Log.Root, from(folder, file.Name))
	matches := named.Covers(file.Name) || (folder != file.Name && named.Covers(fromPlace))
	return matches && c.exemptsRole(file.role, named.roles|place.roles) == ""
}

// Reads reports whether a file is of the sort that the line's kind looks at.
func (c *Constraint) Reads(file string) bool {
	switch c.Kind {
	case Import, Dependency, Imports, Layering, Cycles, Use, Code:
		if c.Source == nil {
			return find.FamilyOf(file) != ""
		}
		return find.FamilyIn(c.Source, file) != ""
	case Module, Modules:
		return manifest.Is(file)
	case Setting:
		return settings.FormatOf(file) != ""
	}
	return true
}

// Overlooks reports whether a file is like those that the line reads, but in a language or a format that it does not.
func (c *Constraint) Overlooks(file string) bool {
	switch {
	case c.Reads(file):
		return false
	case c.IsAboutModules():
		return slices.Contains(otherManifests, path.Base(file))
	case c.Kind == Setting:
		return slices.Contains(otherSettings, path.Ext(file))
	}
	return lang.Of(file).Kind == lang.Program || slices.Contains(otherCode, path.Ext(file))
}

var (
	otherCode     = strings.Fields(".aspx .cshtml .ipynb .jsp .pyx .razor .vb")
	otherSettings = strings.Fields(".cfg .conf .env .ini .json5 .properties .tfvars")

	otherManifests = strings.Fields(`
		Gemfile Package.swift Podfile build.sbt composer.json deno.json deno.jsonc environment.yaml environment.yml
		mix.exs paket.dependencies pubspec.yaml`)
)

// SkipsGenerated reports whether the line leaves out a file whose header says that it is generated.
func (c *Constraint) SkipsGenerated(file string) bool {
	names := func(place Place) bool {
		return place.Base == file || (place.roles.Has(tree.Generated) && place.Covers(file))
	}
	return c.ignoresGenerated() && !slices.ContainsFunc(c.In, names)
}

func (c *Constraint) ignoresGenerated() bool {
	return c.Kind == Use || c.Kind == Text || c.Kind == Code || c.Kind == Setting
}

func (c *Constraint) excepts(file string) bool {
	return slices.ContainsFunc(c.Except, func(place Place) bool { return place.Covers(file) })
}

// exemptsRole says why a file with some roles does not count, given the roles that the line names.
func (c *Constraint) exemptsRole(role, named tree.Role) Exemption {
	role &^= named
	switch {
	case role.Has(tree.Vendored):
		return Vendored
	case role.Has(tree.Test|tree.Fixture) && !c.WithTests && !named.Has(tree.Fixture):
		return TestCode
	case role.Has(tree.Generated) && c.ignoresGenerated():
		return Generated
	}
	return ""
}
