package scan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unsafe"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// maxMarks bounds the memory that one file can take.
const maxMarks = 20_000

// A Query says where to search, and for what beside ids, paths and waivers.
type Query struct {
	Root    string
	Overlay map[string][]byte // contents that replace the disk's; nil for a deleted file
	Needles []string

	// Only, if set, decides alone which files are visited, given each part of a file in turn. It must not keep the part.
	// Each file that is missing or is no text is then visited too, with its error.
	Only func(file, part string) bool
}

// A Visitor is given the index of a file, and either its text or why it could
// not be searched. It is called from several goroutines at once.
type Visitor func(i int, f *File, err error)

// Search reads files in parallel, and visits each that may speak of a record,
// or holds one of the needles. Most files do neither, and cost one read and one
// pass over their bytes. It fails only if the context ends.
func Search(ctx context.Context, q Query, files []string, visit Visitor) error {
	wanted := q.Only
	if wanted == nil {
		set := needles.New(q.Needles)
		wanted = func(_, part string) bool { return nextMark(part, 0) >= 0 || set.In(part) }
	}
	sieves := make([]sieve, parallel.Workers)
	parallel.Each(len(files), func(worker, i int) {
		if ctx.Err() != nil {
			return
		}
		f, err := sieves[worker].search(q, files[i], wanted)
		switch {
		case q.Only == nil && (errors.Is(err, disk.ErrNotText) || errors.Is(err, fs.ErrNotExist)):
			// Such a file cites nothing.
		case err != nil:
			visit(i, nil, disk.Cause(err))
		case f == nil:
		case len(f.marks) > maxMarks && q.Only == nil:
			visit(i, nil, fmt.Errorf("it names more than the limit of %d records", maxMarks))
		default:
			visit(i, f, nil)
		}
	})
	for i := range sieves {
		sieves[i].close()
	}
	return ctx.Err()
}

// A sieve passes one file after another through the same buffer.
type sieve struct {
	folder
	buffer []byte
}

// A filter reports whether a part of a file holds what is searched for.
type filter func(file, part string) bool

// search returns a file if it is wanted, and else nil.
func (s *sieve) search(q Query, name string, wanted filter) (*File, error) {
	contents, overlaid := q.Overlay[name]
	switch {
	case !overlaid:
		return s.read(q.Root, name, wanted)
	case contents == nil:
		return nil, fs.ErrNotExist
	}
	if err := disk.CheckText(contents); err != nil {
		return nil, err
	}
	return decode(name, contents)
}

func decode(name string, contents []byte) (*File, error) {
	if len(contents) > disk.MaxSource {
		return nil, disk.TooLarge(disk.MaxSource)
	}
	return New(source.Decode(name, contents)), nil
}

// read holds only one block until a file is wanted, so a file of any size is searched.
func (s *sieve) read(root, name string, wanted filter) (*File, error) {
	const (
		block   = 128 << 10
		overlap = 1 << 10 // so that no id is cut in two
	)
	f, err := s.open(root, name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	for offset := int64(0); ; offset += block - overlap {
		data, err := s.fill(f, offset, block)
		if err == nil && offset == 0 {
			err = disk.CheckText(data)
		}
		if err != nil {
			return nil, err
		}
		part := unsafe.String(unsafe.SliceData(data), len(data)) // a copy would add a tenth to a check
		isWanted := (offset == 0 && source.Wide(data)) || wanted(name, part)
		isLast := len(data) < block
		switch {
		case isWanted && isLast && offset == 0:
			return decode(name, data)
		case isWanted:
			return s.readAll(f, name)
		case isLast:
			return nil, nil
		}
	}
}

func (s *sieve) readAll(f file, name string) (*File, error) {
	size, err := f.size()
	if err != nil {
		return nil, err
	} else if size > disk.MaxSource {
		return nil, disk.TooLarge(disk.MaxSource)
	}
	data, err := s.fill(f, 0, int(size))
	if err != nil {
		return nil, err
	}
	return decode(name, data)
}

// fill reads up to size bytes into the buffer.
func (s *sieve) fill(f file, offset int64, size int) ([]byte, error) {
	s.buffer = slices.Grow(s.buffer[:0], size)
	n, err := f.readAt(s.buffer[:size], offset)
	return s.buffer[:n], err
}
