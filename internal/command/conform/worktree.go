package conform

import (
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A workTree watches the files that git does not ignore. It compares contents,
// so it works without git, and sees a change to a file that was already dirty.
type workTree struct {
	root  string
	files map[string]stamp
	seen  time.Time // when files was read
}

// A stamp is what is known of a file. Its size and time only save reading it again.
type stamp struct {
	content
	size     int64
	modified time.Time
}

type content struct {
	exists bool
	mode   fs.FileMode
	sum    [sha256.Size]byte
}

// changes returns the files that were added, changed or removed since the last call.
func (w *workTree) changes(ctx context.Context) (changed []string) {
	now := time.Now()
	names := tree.List(ctx, w.root).Files
	stamps := make([]stamp, len(names))
	parallel.Each(len(names), func(_, i int) { stamps[i] = w.stamp(names[i]) })
	files := make(map[string]stamp, len(names))
	for i, name := range names {
		files[name] = stamps[i]
		if stamps[i].content != w.files[name].content {
			changed = append(changed, name)
		}
	}
	for name, old := range w.files {
		if _, listed := files[name]; !listed && old.exists {
			changed = append(changed, name)
		}
	}
	w.files = files
	w.seen = now
	slices.Sort(changed)
	return changed
}

func (w *workTree) stamp(file string) stamp {
	const clockStep = 2 * time.Second // a file may change twice within one
	name := filepath.Join(w.root, file)
	info, err := os.Lstat(name)
	if err != nil {
		return stamp{}
	}
	now := stamp{content: content{exists: true, mode: info.Mode()}, size: info.Size(), modified: info.ModTime()}
	old := w.files[file]
	looksSame := now.mode == old.mode && now.size == old.size && now.modified.Equal(old.modified)
	settled := w.seen.Sub(now.modified) > clockStep
	if looksSame && settled {
		return old
	}
	now.sum = checksum(name, info.Mode())
	return now
}

// checksum sums a file's text or a link's target. What cannot be read has the same sum each time.
func checksum(name string, mode fs.FileMode) (sum [sha256.Size]byte) {
	if target, err := os.Readlink(name); err == nil {
		return sha256.Sum256([]byte(target))
	}
	if !mode.IsRegular() {
		return sum
	}
	hash := sha256.New()
	if f, err := os.Open(name); err == nil {
		defer f.Close()
		_, _ = io.Copy(hash, f)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
