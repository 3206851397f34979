// Package live keeps the findings of an editor's open files up to date, as they and the disk change.
package live

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// An Editor is some open files, in any number of repositories. It is not safe for concurrent use.
type Editor struct {
	ws    workspace.Workspace
	rules []*analysis.Analyzer
	repos map[string]*Repo // by root
}

// New returns an editor with no open file.
func New(ws workspace.Workspace, rules []*analysis.Analyzer) *Editor {
	return &Editor{ws: ws, rules: rules, repos: map[string]*Repo{}}
}

// A Buffer is an open file.
type Buffer struct {
	Repo *Repo
	Path string       // from the root
	Text *source.File // as the editor has it

	contents []byte
	users    int  // one file may be open by several names
	saved    bool // it matched the disk when it was last edited or saved
	inLog    bool // it is, or has been, one of a log's own files
	hidden   bool // the snapshot does not hold it; see [Repo.hides]

	findings []finding.Finding
	typed    []finding.Finding // what only the last typed check found
}

// Open adds a file by its absolute name. It returns nil if the file is in no repository.
func (e *Editor) Open(name, text string) *Buffer {
	name = workspace.Real(name)
	root := tree.Root(filepath.Dir(name))
	if !tree.IsRoot(root) {
		return nil // or else a stray file would have a whole home folder searched
	}
	repo := e.repos[root]
	if repo == nil {
		repo = newRepo(root, e.optionsFor(root), e.rules)
		e.repos[root] = repo
	}
	path := tree.Relative(root, name)
	b := repo.buffers[path]
	if b == nil {
		b = &Buffer{Repo: repo, Path: path}
		repo.buffers[path] = b
	}
	b.users++
	b.Edit(text)
	repo.opened(b)
	return b
}

// optionsFor keeps those of the named log folders that lie in a repository.
func (e *Editor) optionsFor(root string) snapshot.Options {
	var opts snapshot.Options
	for _, name := range e.ws.LogDirs {
		if dir, err := disk.Resolve(root, e.ws.Abs(name)); err == nil {
			opts.LogDirs = append(opts.LogDirs, tree.Relative(root, dir))
		}
	}
	return opts
}

// Close takes a file out of the editor, so that the disk speaks for it again.
func (e *Editor) Close(b *Buffer) {
	b.users--
	if b.users > 0 {
		return
	}
	delete(b.Repo.buffers, b.Path)
	b.Repo.Reload()
	if len(b.Repo.buffers) == 0 {
		delete(e.repos, b.Repo.Root)
	}
}

// Repos returns the repositories that have an open file.
func (e *Editor) Repos() []*Repo { return slices.Collect(maps.Values(e.repos)) }

// Edit replaces the buffer's text.
func (b *Buffer) Edit(text string) {
	b.contents = append([]byte{}, text...) // never nil, which would mean that the file is deleted
	b.Text = source.Decode(b.Path, b.contents)
	b.saved = b.matchesDisk()
	b.Repo.edited[b.Path] = true
}

func (b *Buffer) matchesDisk() bool {
	onDisk, err := disk.Read(b.Repo.Root, b.Path, disk.MaxSource)
	return err == nil && onDisk.Text == b.Text.Text
}

// Save says that the buffer was written to the disk.
func (b *Buffer) Save() {
	b.saved = b.matchesDisk()
	b.Repo.Reload()
}

// Snapshot returns the repository as it is now, with the text of every open file.
// It returns nil if this buffer is no part of that.
func (b *Buffer) Snapshot(ctx context.Context) (*snapshot.Snapshot, error) {
	if err := b.Repo.sync(ctx); err != nil || b.hidden {
		return nil, err
	}
	return b.Repo.snap, nil
}
