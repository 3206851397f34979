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
	seen  time.Time
}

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
func (w *workTree) changes() (changed []string) {
	now := time.Now()
	names := tree.List(context.TODO(), w.root).Files
	stamps := make([]stamp, len(names))
	parallel.Each(len(names), func(_, i int) { stamps[i] = w.stamp(names[i]) })
	files := make(map[string]stamp, len(names))
	for i, name := range names {
		if files[name] = stamps[i]; stamps[i].content != w.files[name].content {
			changed = append(changed, name)
		}
	}
	for name, old := range w.files {
		if _, listed := files[name]; !listed && old.exists {
			changed = append(changed, name)
		}
	}
	w.files, w.seen = files, now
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
	s, old := stamp{content{exists: true, mode: info.Mode()}, info.Size(), info.ModTime()}, w.files[file]
	if s.mode == old.mode && s.size == old.size && s.modified.Equal(old.modified) && w.seen.Sub(s.modified) > clockStep {
		return old
	}
	// What cannot be read has the same sum each time.
	hash := sha256.New()
	if target, err := os.Readlink(name); err == nil {
		hash.Write([]byte(target))
	} else if !info.Mode().IsRegular() {
		return s
	} else if f, err := os.Open(name); err == nil {
		_, _ = io.Copy(hash, f)
		f.Close()
	}
	hash.Sum(s.sum[:0])
	return s
}
