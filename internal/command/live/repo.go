package live

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// A Repo is a repository that has open files.
type Repo struct {
	Root string

	opts    snapshot.Options
	rules   []*analysis.Analyzer
	buffers map[string]*Buffer // by path

	snap   *snapshot.Snapshot // nil when the disk must be read again
	watch  *snapshot.Watch
	edited map[string]bool // the buffers that snap has yet to take in

	// What is due to be checked.
	duePaths map[string]bool
	dueLogs  bool
	dueTypes bool
}

func newRepo(root string, opts snapshot.Options, rules []*analysis.Analyzer) *Repo {
	return &Repo{
		Root:     root,
		opts:     opts,
		rules:    rules,
		buffers:  map[string]*Buffer{},
		edited:   map[string]bool{},
		duePaths: map[string]bool{},
	}
}

// Reload has the next answer read the disk again.
func (r *Repo) Reload() { r.snap = nil }

// Fresh returns a snapshot that has read nothing yet, for a question about files that are not open.
func (r *Repo) Fresh(ctx context.Context) (*snapshot.Snapshot, error) {
	r.Reload()
	err := r.sync(ctx)
	return r.snap, err
}

// Text returns a file as the last answer saw it, or nil if it cannot be read.
func (r *Repo) Text(path string) *source.File {
	if r.snap == nil {
		return nil
	}
	if record := r.snap.Repo().At(path); record != nil {
		return record.File // which may be an upstream's
	}
	file, _ := r.snap.Source().Read(path, disk.MaxSource)
	return file
}

// InUpstream returns the absolute name of a file, if that is an upstream's.
func (r *Repo) InUpstream(path string) (name string, ok bool) {
	if r.snap == nil || r.snap.Repo().UpstreamOf(path) == nil {
		return "", false
	}
	return r.snap.Repo().OnDisk(path), true
}

// opened sees that a new buffer gets every kind of check, since a rule on the logs may report in any file.
func (r *Repo) opened(b *Buffer) {
	r.dueLogs = true
	r.dueTypes = true
	if r.snap != nil && !r.snap.Source().Has(b.Path) {
		r.Reload() // to learn whether it is new or ignored
	}
}

// sync brings the snapshot up to date with the disk and the buffers.
func (r *Repo) sync(ctx context.Context) error {
	if r.snap == nil || r.watch.Outdated() || r.revealsBuffer() {
		return r.open(ctx)
	}
	changes := snapshot.Overlay{}
	for path := range r.edited {
		if b := r.buffers[path]; !b.hidden {
			changes[path] = b.contents
		}
	}
	r.apply(changes)
	return nil
}

// revealsBuffer reports whether a log's file that had given way to the disk was edited or reloaded.
func (r *Repo) revealsBuffer() bool {
	for path := range r.edited {
		if b := r.buffers[path]; b.hidden && b.inLog {
			return true
		}
	}
	return false
}

// open reads the disk again, and lays the buffers over it.
func (r *Repo) open(ctx context.Context) (err error) {
	r.snap, r.watch, err = snapshot.OpenWatched(ctx, r.Root, r.opts)
	if err != nil {
		return err
	}
	changes := snapshot.Overlay{}
	for path, b := range r.buffers {
		b.hidden = r.hides(b)
		if !b.hidden {
			changes[path] = b.contents
		}
	}
	r.dueLogs = true
	r.dueTypes = true
	r.apply(changes)
	return nil
}

// hides reports whether the snapshot, which has just been opened, must not take in a buffer.
//
// That is so of a file that git ignores. It is also so of a log's file with no unsaved edit once the disk
// differs, as after a branch switch: some editors reload a buffer only when it is next shown.
func (r *Repo) hides(b *Buffer) bool {
	src := r.snap.Source()
	onDisk, err := src.Read(b.Path, disk.MaxSource)
	ignored := !src.Has(b.Path) && !errors.Is(err, fs.ErrNotExist)
	differs := err != nil || onDisk.Text != b.Text.Text
	return ignored || (b.inLog && b.saved && differs)
}

// apply lays changes over the snapshot, and notes what they make due.
func (r *Repo) apply(changes snapshot.Overlay) {
	clear(r.edited)
	if len(changes) == 0 {
		return
	}
	before := r.snap
	r.snap = before.With(changes)
	for path := range changes {
		b := r.buffers[path]
		b.inLog = r.snap.InLog(path)
		r.duePaths[path] = true
		r.dueLogs = r.dueLogs || b.inLog
	}
	r.dueLogs = r.dueLogs || r.snap.Sketch() != before.Sketch()
	if r.followsImports() {
		for _, path := range r.shownPaths() {
			if r.snap.Imports().FamilyOf(path) != "" {
				r.duePaths[path] = true
			}
		}
	}
}

// followsImports reports whether an edit of one file, or of a tsconfig, may change the findings of another.
func (r *Repo) followsImports() bool {
	return r.snap.MayHaveConstraints() &&
		slices.ContainsFunc(r.snap.Constraints().InForce(), (*constraint.Constraint).IsAboutImports)
}

// Check brings the findings of every buffer up to date, without loading Go's types.
func (r *Repo) Check(ctx context.Context) error {
	if err := r.sync(ctx); err != nil {
		return err
	}
	if !r.dueLogs && len(r.duePaths) == 0 {
		return nil
	}
	opts := check.Options{Rules: r.rules, Paths: r.shownPaths(), Types: check.TypesNever}
	replaced := slices.Collect(maps.Keys(r.buffers))
	if !r.dueLogs {
		opts.SkipLogs = true
		opts.Paths = slices.Sorted(maps.Keys(r.duePaths))
		replaced = opts.Paths
	}
	r.dueLogs = false
	clear(r.duePaths)

	for _, path := range replaced {
		r.buffers[path].findings = nil // even if the check fails
	}
	res, err := check.Run(ctx, r.snap, opts)
	if err != nil {
		return err
	}
	for _, f := range res.Findings {
		if b := r.buffers[f.Pos.Filename]; b != nil && slices.Contains(replaced, b.Path) {
			b.findings = append(b.findings, f)
		}
	}
	return nil
}

// shownPaths returns the paths of the buffers that the snapshot holds, sorted.
func (r *Repo) shownPaths() []string {
	paths := slices.Sorted(maps.Keys(r.buffers))
	return slices.DeleteFunc(paths, func(path string) bool { return r.buffers[path].hidden })
}
