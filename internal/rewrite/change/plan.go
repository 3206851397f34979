// Package change is the one path by which adrvet writes files. It writes several
// as one step, all of them or none, and never outside the repository.
package change

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Plan is changes to a repository that have not been written yet.
type Plan struct {
	disk  records.Source
	files map[string]*file // by the path that each will have
}

type file struct {
	from     string // the path that it has now; "" for a new file
	old, new []byte
}

// New returns an empty plan for the files on disk.
func New(disk records.Source) *Plan { return &Plan{disk: disk, files: map[string]*file{}} }

// Read returns a file as it will be.
func (p *Plan) Read(path string) (*source.File, error) {
	f, err := p.read(path, disk.MaxSource)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (p *Plan) read(path string, limit int64) (*source.File, error) {
	if f := p.files[path]; f != nil {
		return source.Decode(path, f.new), nil
	}
	return p.disk.Read(path, limit)
}

// Overlay returns the changes, from which to derive the repository as it will be.
func (p *Plan) Overlay() snapshot.Overlay {
	overlay := snapshot.Overlay{}
	for _, f := range p.files {
		if f.from != "" {
			overlay[f.from] = nil // unless it is put back below, it has moved
		}
	}
	for path, f := range p.files {
		overlay[path] = append([]byte{}, f.new...) // an empty file is not a deleted one
	}
	return overlay
}

// Paths returns the files that the plan changes, by the paths that they will have.
func (p *Plan) Paths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(path string) bool { return !p.Writes(path) })
}

// Writes reports whether a file is one of the plan's [Plan.Paths].
func (p *Plan) Writes(path string) bool {
	f := p.files[path]
	return f != nil && (f.from != path || !bytes.Equal(f.old, f.new))
}

// Origin returns the path that a file has now, given the one that it will have.
func (p *Plan) Origin(path string) string {
	if f := p.files[path]; f != nil && f.from != "" {
		return f.from
	}
	return path
}

// Edit changes a file. The edits were worked out on f, which must be the file as it stands in the plan.
func (p *Plan) Edit(f *source.File, edits ...source.Edit) error {
	after, err := f.Apply(edits...)
	if err != nil {
		return err
	}
	return p.replace(f, after)
}

func (p *Plan) replace(f *source.File, after []byte) error {
	if _, err := p.resolve(f.Path); err != nil {
		return err
	}
	before, err := f.Apply()
	if err != nil {
		return err
	}
	planned := file{from: f.Path, old: before, new: after}
	if earlier := p.files[f.Path]; earlier != nil {
		if !bytes.Equal(earlier.new, before) {
			return fmt.Errorf("%s: two changes to this file collide", f.Path)
		}
		planned.from = earlier.from
		planned.old = earlier.old
	}
	p.files[f.Path] = &planned
	return nil
}

// Extend adds the edits of a later plan, which was made on this one's result.
func (p *Plan) Extend(later *Plan) error {
	for _, path := range later.Paths() {
		f := later.files[path]
		if f.from != path {
			return fmt.Errorf("%s: only an edit can extend a plan", path)
		}
		if err := p.replace(source.Decode(path, f.old), f.new); err != nil {
			return err
		}
	}
	return nil
}

// Create adds a file, or replaces one that the plan itself added.
func (p *Plan) Create(path string, data []byte) error {
	if err := p.vacant(path); err != nil {
		return err
	}
	p.files[path] = &file{new: data}
	return nil
}

// Move renames a file.
func (p *Plan) Move(f *source.File, to string) error {
	if err := errors.Join(p.Edit(f), p.vacant(to)); err != nil {
		return err
	}
	p.files[to] = p.files[f.Path]
	delete(p.files, f.Path)
	return nil
}

// Forget drops the changes to a file.
func (p *Plan) Forget(path string) { delete(p.files, path) }

func (p *Plan) vacant(path string) error {
	name, err := p.resolve(path)
	if err != nil {
		return err
	}
	_, err = os.Lstat(filepath.Join(p.disk.Root, name))
	switch {
	case err == nil:
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return fmt.Errorf("%s: %w", path, disk.Cause(err))
}

// resolve follows the links in a path, and returns the slash path to where it leads from the root.
func (p *Plan) resolve(path string) (string, error) {
	root, err := filepath.EvalSymlinks(p.disk.Root)
	if err != nil {
		return "", err
	}
	existing := filepath.FromSlash(path)
	if !filepath.IsLocal(existing) {
		return "", fmt.Errorf("%s is outside the repository", path)
	}
	var missing string
	for existing != "." {
		if _, err := os.Lstat(filepath.Join(root, existing)); err == nil {
			break
		}
		missing = filepath.Join(filepath.Base(existing), missing)
		existing = filepath.Dir(existing)
	}
	target, err := disk.Resolve(root, filepath.Join(root, existing))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, disk.Cause(err))
	}
	name := tree.Relative(root, filepath.Join(target, missing))
	if belongsToGit(name) {
		return "", fmt.Errorf("%s is one of git's own files", path)
	}
	return name, nil
}

func belongsToGit(path string) bool {
	return slices.Contains(strings.Split(strings.ToLower(path), "/"), ".git")
}
