package manifest

// This file reads each manifest once, with the files that it draws on.

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Repo reads the manifests of a repository, each once. It is safe for concurrent use.
type Repo struct {
	files []string
	read  func(file string, limit int64) (*source.File, error)

	manifests parallel.Memo[string, result[*Manifest]]
	trees     parallel.Memo[string, result[*node.Value]]
	tables    parallel.Memo[string, map[string][]Dependency] // what a shared file has under each key
	homes     func() map[packageName][]string
	required  func() map[string]bool // the names of all dependencies, in lower case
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
	r.required = sync.OnceValue(r.findRequired)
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

// Declares reports whether any manifest has a dependency of some name, in any letter case.
func (r *Repo) Declares(name string) bool { return r.required()[strings.ToLower(name)] }

func (r *Repo) findRequired() map[string]bool {
	required := map[string]bool{}
	for _, file := range r.files {
		if !Is(file) {
			continue
		}
		m, _ := r.Read(file) // one that cannot be read is reported where it is checked
		for _, d := range m.Dependencies {
			required[strings.ToLower(d.Name)] = true
		}
	}
	return required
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
