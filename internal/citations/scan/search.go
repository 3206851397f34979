package scan

import (
	"bytes"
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

var errNotText = errors.New("not a text file")

// A Query says where to search, and for what beside ids, paths and waivers.
type Query struct {
	Root    string
	Overlay map[string][]byte // contents that replace the disk's; nil for a deleted file
	Needles []string

	// Only, if set, decides alone which files are visited, given each part of a file in turn. It must not keep the part.
	Only func(file, part string) bool

	needles *needles.Set // made from Needles, once for a search
}

// A Visitor is given the index of a file, and either its text or why it could
// not be searched. It is called from several goroutines at once.
type Visitor func(i int, f *File, err error)

// Search reads files in parallel, and visits each that may speak of a record,
// or holds one of the needles. Most files do neither, and cost one read and one
// pass over their bytes. It fails only if the context ends.
func Search(ctx context.Context, q Query, files []string, visit Visitor) error {
	q.needles = needles.New(q.Needles)
	sieves := make([]sieve, parallel.Workers)
	parallel.Each(len(files), func(worker, i int) {
		if ctx.Err() != nil {
			return
		}
		f, err := sieves[worker].search(q, files[i])
		switch {
		case errors.Is(err, errNotText), errors.Is(err, fs.ErrNotExist):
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

// search returns a file if it matches, and else nil.
func (s *sieve) search(q Query, name string) (*File, error) {
	contents, overlaid := q.Overlay[name]
	switch {
	case !overlaid:
		return s.read(q, name)
	case contents == nil:
		return nil, fs.ErrNotExist
	case isBinary(contents):
		return nil, errNotText
	case len(contents) > disk.MaxSource:
		return nil, disk.TooLarge(disk.MaxSource)
	}
	return New(source.Decode(name, contents)), nil
}

// isBinary reports whether a file that opens with these bytes is not text. git uses the same test.
func isBinary(head []byte) bool {
	const sample = 8000
	return !source.Wide(head) && bytes.IndexByte(head[:min(len(head), sample)], 0) >= 0
}

// read returns a file if it matches, and else nil. Until it does, only one
// block is held, so a file of any size is searched.
func (s *sieve) read(q Query, name string) (*File, error) {
	const (
		block   = 128 << 10
		overlap = 1 << 10 // so that no id is cut in two
	)
	f, err := s.open(q.Root, name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	s.buffer = slices.Grow(s.buffer[:0], block)
	for offset := int64(0); ; offset += block - overlap {
		n, err := f.readAt(s.buffer[:block], offset)
		if err != nil {
			return nil, err
		}
		data := s.buffer[:n]
		if offset == 0 && source.Wide(data) {
			return s.readAll(f, name)
		}
		if offset == 0 && isBinary(data) {
			return nil, errNotText
		}
		marks, matches := q.match(name, unsafe.String(unsafe.SliceData(data), n)) // which keeps none of the string
		switch {
		case matches && offset == 0 && n < block:
			src := source.Decode(name, data)
			if !src.Verbatim() || q.Only != nil {
				marks = findMarks(src.Text)
			}
			return newFile(src, marks), nil
		case matches:
			return s.readAll(f, name)
		case n < block:
			return nil, nil
		}
	}
}

// match reports whether a part of a file holds what is searched for, and returns any marks that it found.
func (q Query) match(file, part string) (marks []int, matches bool) {
	if q.Only != nil {
		return nil, q.Only(file, part)
	}
	marks = findMarks(part)
	return marks, marks != nil || q.needles.In(part)
}

func (s *sieve) readAll(f file, name string) (*File, error) {
	size, err := f.size()
	if err != nil {
		return nil, err
	} else if size > disk.MaxSource {
		return nil, disk.TooLarge(disk.MaxSource)
	}
	s.buffer = slices.Grow(s.buffer[:0], int(size)+1)
	n, err := f.readAt(s.buffer[:size+1], 0)
	if err != nil {
		return nil, err
	}
	return New(source.Decode(name, s.buffer[:n])), nil
}
