// Package snapshot is an immutable view of a repository: its files, its logs,
// the citations of them, and the base that it is compared with.
//
// Every read goes through a snapshot. It loads what is asked for, when it is
// first asked for, and keeps the answer. To see a change, derive a new snapshot
// with [Snapshot.With], which reuses all that the change cannot affect.
package snapshot

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Options says how a repository is to be read.
type Options struct {
	LogDirs []string // the logs' folders, from the root; they replace discovery
	Base    string   // the git revision to compare with; "" for the default branch

	// NeedsBase says that the base is sure to be asked for, so git may find it while it lists the files.
	NeedsBase bool

	// Unsynced says that the caller is about to fetch the upstreams, so one that cannot be read is no error.
	Unsynced bool
}

// A Snapshot is safe for concurrent use.
type Snapshot struct {
	Root string // the absolute path of the repository
	Options

	files *files
	logs  *logs  // shared with any snapshot that has the same logs
	scans *scans // what each file says about the records
	base  func() history.Base

	repo      func() *records.Repo
	resolver  func() *cite.Resolver
	pages     func() []*cite.File
	goModules func() gofiles.Modules
	imports   func() *imports.Graph
	texts     parallel.Memo[string, *scan.File]
	baselines parallel.Memo[string, *baseline.Set]

	constraints        func() *constraint.Set
	mayHaveConstraints func() bool
	goPackages         parallel.Memo[string, loaded]
}

// Open lists the files of the repository at root, and finds its logs. It fails if an upstream cannot be read.
func Open(ctx context.Context, root string, opts Options) (*Snapshot, error) {
	base := findBase(ctx, root, opts.Base)
	if opts.NeedsBase {
		go base()
	}
	s, err := openSource(ctx, records.DiskContext(ctx, root, opts.LogDirs...), opts, base, nil)
	if err == nil && !opts.Unsynced {
		err = s.NeedUpstreams()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// findBase returns a function that asks git for the base, once.
func findBase(ctx context.Context, root, ref string) func() history.Base {
	// Later runs share the base, so the end of this context must not spoil it.
	lasting := context.WithoutCancel(ctx)
	return sync.OnceValue(func() history.Base { return history.FindBase(lasting, root, ref) })
}

func openSource(
	ctx context.Context, onDisk records.Source, opts Options, base func() history.Base, watch *Watch,
) (*Snapshot, error) {
	if err := ctx.Err(); err != nil {
		return nil, err // the list of files may be incomplete
	}
	files := newFiles(onDisk)
	mounts := &mounts{ctx: context.WithoutCancel(ctx), watch: watch}
	return assemble(opts, files, findLogs(files, mounts, opts.LogDirs), newScans(), base), nil
}

// Empty returns a snapshot of no files.
func Empty() *Snapshot {
	nothing := records.Source{Read: func(string, int64) (*source.File, error) { return nil, fs.ErrNotExist }}
	files := newFiles(nothing)
	base := func() history.Base { return history.FindBase(context.Background(), "", "") }
	return assemble(Options{}, files, findLogs(files, &mounts{ctx: context.Background()}, nil), newScans(), base)
}

// An Overlay is files that differ from the disk, by their clean slash paths
// from the root. Nil contents mean that the file is deleted.
type Overlay map[string][]byte

// With returns the snapshot with some files changed. The caller must not alter
// their contents afterwards.
func (s *Snapshot) With(changes Overlay) *Snapshot {
	files := s.files.with(changes)
	logs := s.logs
	logsChanged := !slices.Equal(files.listing.Files, s.files.listing.Files) || logs.dependOn(changes)
	if logsChanged {
		logs = findLogs(files, logs.mounts, s.LogDirs)
		logs.sketch.Reuse(s.logs.sketch)
	}
	return assemble(s.Options, files, logs, s.scans.without(changes, logsChanged), s.base)
}

// Against returns the snapshot with another base.
func (s *Snapshot) Against(base history.Base) *Snapshot {
	opts := s.Options
	opts.Base = base.Asked
	return assemble(opts, s.files, s.logs, s.scans, func() history.Base { return base })
}

func assemble(opts Options, files *files, logs *logs, scans *scans, base func() history.Base) *Snapshot {
	s := &Snapshot{Root: files.disk.Root, Options: opts, files: files, logs: logs, scans: scans, base: base}
	s.repo = sync.OnceValue(func() *records.Repo {
		repo := *logs.sketch.Repo()
		repo.Source = files.source() // shared logs were read through an earlier snapshot
		return &repo
	})
	s.resolver = sync.OnceValue(func() *cite.Resolver { return cite.New(s.Repo()) })
	s.goModules = sync.OnceValue(func() gofiles.Modules { return gofiles.FindModules(s.Files(), files.read) })
	s.imports = sync.OnceValue(func() *imports.Graph { return imports.New(s.Source(), s.goModules, scans.imports) })
	s.pages = sync.OnceValue(s.readPages)
	s.constraints = sync.OnceValue(func() *constraint.Set { return constraint.Read(s.Repo()) })
	s.mayHaveConstraints = sync.OnceValue(s.searchForBlocks)
	return s
}

// Source returns the files.
func (s *Snapshot) Source() records.Source { return s.files.source() }

// Files returns the path of every file, sorted. The caller must not alter the list.
func (s *Snapshot) Files() []string { return s.files.listing.Files }

// Overlay returns the files that differ from the disk. The caller must not alter it.
func (s *Snapshot) Overlay() Overlay { return s.files.overlay }

// Sketch returns what is known of the logs without parsing their records.
func (s *Snapshot) Sketch() *records.Outline { return s.logs.sketch }

// Repo returns the logs.
func (s *Snapshot) Repo() *records.Repo { return s.repo() }

// GoModules returns the repository's Go modules.
func (s *Snapshot) GoModules() gofiles.Modules { return s.goModules() }

// Imports returns the graph of the imports in the source files.
func (s *Snapshot) Imports() *imports.Graph { return s.imports() }

// BaseCommit returns what the snapshot is compared with.
func (s *Snapshot) BaseCommit() history.Base { return s.base() }

// History returns the repository's past, which runs git within ctx when asked a
// question. Each call makes a new one, so that a cancelled run spoils no other.
func (s *Snapshot) History(ctx context.Context) *history.History {
	return history.New(ctx, s.Repo(), s.base, slices.Sorted(maps.Keys(s.Overlay())))
}

// Baseline returns the entries of the named baseline, or of the logs' own if the name is "".
func (s *Snapshot) Baseline(name string) *baseline.Set {
	return s.baselines.Get(name, func() *baseline.Set { return baseline.Load(s.Source(), s.BaselineFiles(name)) })
}

// BaselineFiles returns the files that [Snapshot.Baseline] reads, from the root.
// The name is absolute, or starts at the root.
func (s *Snapshot) BaselineFiles(name string) []string {
	switch {
	case filepath.IsAbs(name):
		return []string{tree.Relative(s.Root, name)}
	case name != "":
		return []string{filepath.ToSlash(filepath.Clean(name))}
	}
	var files []string
	for root, config := range s.Sketch().Configs() {
		configured := config.Lint.Baseline.Text
		if file := path.Join(root, configured); configured != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}
