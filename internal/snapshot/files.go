package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"syscall"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// files is the disk, as it was first read, under an overlay.
type files struct {
	disk    records.Source
	overlay Overlay
	listing source.Listing // with the overlay's additions and deletions

	mu   sync.Mutex
	seen map[string]*source.File // nil for a file that was found not to exist
}

func newFiles(onDisk records.Source) *files {
	return &files{disk: onDisk, listing: onDisk.Listing, seen: map[string]*source.File{}}
}

func (f *files) source() records.Source {
	return records.Source{Listing: f.listing, Root: f.disk.Root, Read: f.read}
}

// with returns the files after some changes.
func (f *files) with(changes Overlay) *files {
	next := &files{disk: f.disk, listing: f.listing, overlay: Overlay{}}
	maps.Copy(next.overlay, f.overlay)
	maps.Copy(next.overlay, changes)
	next.listing.Files = relist(f.listing.Files, changes)

	f.mu.Lock()
	next.seen = maps.Clone(f.seen)
	f.mu.Unlock()
	for path := range changes {
		delete(next.seen, path)
	}
	return next
}

// relist returns a sorted list with the files that the changes add, and without those that they delete.
func relist(list []string, changes Overlay) []string {
	var added []string
	deleted := map[string]bool{}
	for path, contents := range changes {
		_, listed := slices.BinarySearch(list, path)
		if contents == nil && listed {
			deleted[path] = true
		} else if contents != nil && !listed {
			added = append(added, path)
		}
	}
	if len(added)+len(deleted) == 0 {
		return list
	}
	list = slices.DeleteFunc(slices.Concat(list, added), func(path string) bool { return deleted[path] })
	slices.Sort(list)
	return list
}

// read returns a file, and the same one whenever it is asked again.
func (f *files) read(path string, limit int64) (*source.File, error) {
	f.mu.Lock()
	file, seen := f.seen[path]
	f.mu.Unlock()
	if !seen {
		fresh, err := f.load(path, limit)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		file = f.remember(path, fresh)
	}
	switch {
	case file == nil:
		return nil, errNoFile
	case int64(len(file.Text)) > limit:
		return nil, disk.TooLarge(limit)
	}
	return file, nil
}

// errNoFile is worded as the system's own error, and is also an [fs.ErrNotExist].
var errNoFile error = syscall.ENOENT

func (f *files) load(path string, limit int64) (*source.File, error) {
	contents, overlaid := f.overlay[path]
	switch {
	case !overlaid:
		return f.disk.Read(path, limit)
	case contents == nil:
		return nil, errNoFile
	}
	return source.Decode(path, contents), nil
}

// remember keeps what was read of a file, unless another goroutine was first. It returns what is kept.
func (f *files) remember(path string, file *source.File) *source.File {
	f.mu.Lock()
	defer f.mu.Unlock()
	if first, seen := f.seen[path]; seen {
		return first
	}
	f.seen[path] = file
	return file
}
