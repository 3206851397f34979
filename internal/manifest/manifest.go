// Package manifest reads the dependencies that a project declares. Each ecosystem has a file here, which says
// which files are its manifests, how to read one, and how its names and versions compare. Nothing is run or fetched.
package manifest

import (
	"cmp"
	"go/token"
	"path"
	"regexp"
	"strings"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// An Ecosystem is a way to name, declare and number dependencies.
type Ecosystem struct {
	system    semver.System
	canonical func(name string) string // gives one spelling to the names that mean the same
}

func asWritten(name string) string { return name }

// A Manifest is what one file declares.
type Manifest struct {
	Ecosystem    *Ecosystem
	Name         string // of the package that it describes, if it says
	Dependencies []Dependency
	Computed     []Dependency // with no names: where it has more, which only running it would show
}

// A Dependency is one declaration.
type Dependency struct {
	Name  string // the package's own, whatever the manifest calls it
	Pos   token.Position
	Range string // the versions that it allows, as its ecosystem writes them; "" if the manifest does not say

	Alias       string // the name that the manifest gives it, if that is another
	Replacement string // in Go, the module that stands in for it
	Dir         string // its folder from the root, if it is given by path
	From        string // the manifest that declares it, if this one only inherits or includes it

	Dev      bool // it is only for development or tests
	Indirect bool // it is there for another dependency, or to build the package
	Shared   bool // it is an entry in a catalogue, for other manifests to use
}

// A format is one sort of manifest.
type format struct {
	ecosystem *Ecosystem
	read      func(r *Repo, f *source.File, m *Manifest) error
}

func formatOf(file string) format {
	switch name := path.Base(file); {
	case name == "go.mod":
		return format{Go, readGoMod}
	case name == "package.json":
		return format{npm, readPackageJSON}
	case name == "pyproject.toml":
		return format{pypi, readPyproject}
	case name == "Pipfile":
		return format{pypi, readPipfile}
	case name == "setup.cfg":
		return format{pypi, readSetupConfig}
	case name == "setup.py":
		return format{pypi, readSetupScript}
	case isRequirements(file):
		return format{pypi, readRequirements}
	case name == "Cargo.toml":
		return format{cargo, readCargo}
	case name == "pom.xml":
		return format{maven, readPOM}
	case isGradleScript(name):
		return format{maven, readGradleScript}
	case isGradleCatalogue(name):
		return format{maven, readGradleCatalogue}
	case isMSBuild(name):
		return format{nuget, readMSBuild}
	case name == "packages.config":
		return format{nuget, readPackagesConfig}
	}
	return format{}
}

// Is reports whether the file at a slash path is a manifest.
func Is(file string) bool { return EcosystemOf(file) != nil }

// EcosystemOf returns the ecosystem of a manifest, or nil for any other file.
func EcosystemOf(file string) *Ecosystem {
	return formatOf(file).ecosystem
}

// IsOfTests tells the manifest of a suite of tests from one that is a test's input, which lies deeper among them.
// It takes a manifest in a folder of tests.
func IsOfTests(file string) bool {
	isAtTop := !tree.FolderRole(path.Dir(path.Dir(file))).Has(tree.Test)
	return EcosystemOf(file) == nuget || (isAtTop && EcosystemOf(file) != Go)
}

func (m *Manifest) add(d Dependency) {
	if d.Name != "" {
		m.Dependencies = append(m.Dependencies, d)
	}
}

// beside returns the path from the root of one that a file gives from its own folder.
func beside(file, relative string) string { return path.Join(path.Dir(file), relative) }

// inherit moves a dependency to the place that includes its manifest, or that names that one as its parent.
func (d *Dependency) inherit(at token.Position) {
	d.From = cmp.Or(d.From, d.Pos.Filename)
	d.Pos = at
}

// maxExpansion bounds a text with its variables filled in. They may refer to each other.
const maxExpansion = 1000

// expand fills in each variable that a pattern finds, by the name in its one group. One that is not known stays.
func expand(text string, variable *regexp.Regexp, lookUp func(name string) string) string {
	const deepest = 8
	for depth := 0; depth < deepest && len(text) < maxExpansion && strings.Contains(text, "$"); depth++ {
		text = variable.ReplaceAllStringFunc(text, func(written string) string {
			if value := lookUp(variable.FindStringSubmatch(written)[1]); value != "" && len(value) < maxExpansion {
				return value
			}
			return written
		})
	}
	return text
}
