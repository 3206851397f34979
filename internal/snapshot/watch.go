package snapshot

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Watch tells when the disk has moved on from a snapshot, and from those derived from it.
//
// It follows the files that were read whole, such as the logs' own, the folders above them, the
// top folders, and git's HEAD. It does not follow a file that was only searched for citations.
type Watch struct {
	root   string
	began  time.Time
	stamps sync.Map // an absolute name to its stamp
}

// A stamp is how a file or a folder looked before it was read.
type stamp struct {
	info   fs.FileInfo // nil if there was none
	unsure bool        // it changed so recently that the snapshot may hold either version
}

// clockTick is how far a file's time of change may lag behind the clock.
const clockTick = 20 * time.Millisecond

// OpenWatched is [Open] for a program that keeps running. An upstream that cannot be read is left to a check to report.
func OpenWatched(ctx context.Context, root string, opts Options) (*Snapshot, *Watch, error) {
	w := &Watch{root: root, began: time.Now()}
	var asking sync.WaitGroup
	asking.Go(func() { w.followGit(ctx) })
	onDisk := records.DiskContext(ctx, root, opts.LogDirs...)
	asking.Wait()

	snap, err := openSource(ctx, w.watched(onDisk), opts, findBase(ctx, onDisk.Root, opts.Base), w)
	return snap, w, err
}

// watched follows the top folders of a source, and returns one that follows each file as it is read.
func (w *Watch) watched(src records.Source) records.Source {
	w.followPath(src.Root, ".")
	for dir := range tree.ByFolder(src.Files) {
		top, _, _ := strings.Cut(dir, "/")
		w.followPath(src.Root, top)
	}
	read := src.Read
	src.Read = func(file string, limit int64) (*source.File, error) {
		w.followPath(src.Root, file)
		return read(file, limit)
	}
	return src
}

// followGit follows the files that a commit, a branch switch or a fetch changes.
func (w *Watch) followGit(ctx context.Context) {
	out, _ := git.Run(ctx, w.root, "rev-parse", "--absolute-git-dir") // without git there is nothing to follow
	if dir := strings.TrimSuffix(out, "\n"); dir != "" {
		for _, name := range []string{"HEAD", "logs/HEAD", "FETCH_HEAD"} {
			w.follow(filepath.Join(dir, name))
		}
	}
}

// followPath follows a path from a root, and the folders above it.
func (w *Watch) followPath(root, file string) {
	isNew := w.follow(filepath.Join(root, file))
	if isNew && file != "." {
		w.followPath(root, path.Dir(file))
	}
}

// follow stamps a name, and reports false if it has a stamp already.
func (w *Watch) follow(name string) bool {
	if _, known := w.stamps.Load(name); known {
		return false
	}
	var s stamp
	if info, err := os.Stat(name); err == nil {
		changed := info.ModTime()
		s = stamp{info: info, unsure: changed.After(w.began.Add(-clockTick)) && changed.Before(time.Now())}
	}
	_, known := w.stamps.LoadOrStore(name, s)
	return !known
}

// Outdated reports whether a new snapshot might differ.
func (w *Watch) Outdated() bool {
	for name, s := range w.stamps.Range {
		if !s.(stamp).holds(name.(string)) {
			return true
		}
	}
	return false
}

// holds reports whether the name looks as it did.
func (s stamp) holds(name string) bool {
	now, err := os.Stat(name)
	if err != nil || s.info == nil {
		return err != nil && s.info == nil
	}
	return !s.unsure && now.ModTime().Equal(s.info.ModTime()) && now.Size() == s.info.Size()
}
