// Package manifest reads the dependencies that a project declares. Each ecosystem has a file here, which says
// which files are its manifests, how to read one, and how its names and versions compare. Nothing is run or fetched.
package manifest

import (
	"cmp"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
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

// A Repo reads the manifests of a repository, each once. It is safe for concurrent use.
type Repo struct {
	files []string
	read  func(file string, limit int64) (*source.File, error)

	manifests parallel.Memo[string, result[*Manifest]]
	trees     parallel.Memo[string, result[*node.Value]]
	tables    parallel.Memo[string, map[string][]Dependency] // what a shared file has under each key
	homes     func() map[packageName][]string
}

type result[T any] struct {
	value T
	err   error
}

type packageName struct {
	ecosystem *Ecosystem
	canonical string
}

// Open prepares to read from a repository with a sorted list of files.
func Open(files []string, read func(file string, limit int64) (*source.File, error)) *Repo {
	r := &Repo{files: files, read: read}
	r.homes = sync.OnceValue(r.findHomes)
	return r
}

// Read returns what a manifest declares. An error in its text, or in one that it draws on, is a [*settings.Fault].
func (r *Repo) Read(file string) (*Manifest, error) {
	read := r.manifests.Get(file, func() result[*Manifest] {
		format := formatOf(file)
		m := &Manifest{Ecosystem: format.ecosystem}
		f, err := r.read(file, disk.MaxConfig)
		if err == nil {
			err = format.read(r, f, m)
		}
		return result[*Manifest]{m, err}
	})
	return read.value, read.err
}

// Homes returns the folders of the repository in which a dependency may live.
func (r *Repo) Homes(e *Ecosystem, d Dependency) []string {
	if d.Dir != "" {
		return []string{d.Dir}
	}
	return r.homes()[packageName{e, e.canonical(d.Name)}]
}

// Folders returns the folders whose package.json has a name.
func (r *Repo) Folders(npmName string) []string { return r.Homes(npm, Dependency{Name: npmName}) }

func (r *Repo) findHomes() map[packageName][]string {
	homes := map[packageName][]string{}
	for _, file := range r.files {
		if !Is(file) {
			continue
		}
		if m, _ := r.Read(file); m.Name != "" { // one that cannot be read is reported where it is checked
			name := packageName{m.Ecosystem, m.Ecosystem.canonical(m.Name)}
			homes[name] = append(homes[name], path.Dir(file))
		}
	}
	return homes
}

func (r *Repo) has(file string) bool {
	_, found := slices.BinarySearch(r.files, file)
	return found
}

// above returns the files of some name in a folder and in those above it, the nearest first.
func (r *Repo) above(dir, name string) []string {
	var found []string
	for ; ; dir = path.Dir(dir) {
		if file := path.Join(dir, name); r.has(file) {
			found = append(found, file)
		}
		if dir == path.Dir(dir) {
			return found
		}
	}
}

// tree parses a file that several manifests may draw on.
func (r *Repo) tree(file string) (*node.Value, error) {
	read := r.trees.Get(file, func() result[*node.Value] {
		f, err := r.read(file, disk.MaxConfig)
		if err != nil {
			return result[*node.Value]{err: &settings.Fault{Pos: source.Start(file), Message: disk.Cause(err).Error()}}
		}
		root, err := settings.Parse(f)
		return result[*node.Value]{root, err}
	})
	return read.value, read.err
}

// table returns the entries of a shared file by their keys, so that many manifests can look them up.
func (r *Repo) table(file string, build func(*node.Value) map[string][]Dependency) (map[string][]Dependency, error) {
	root, err := r.tree(file)
	if err != nil {
		return nil, err
	}
	return r.tables.Get(file, func() map[string][]Dependency { return build(root) }), nil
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
