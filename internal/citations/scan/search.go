package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unsafe"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
)

// maxMarks bounds the memory that one file can take.
const maxMarks = 20_000

var errNotText = errors.New("not a text file")

// Search reads files below root in parallel, and calls visit for each that may
// speak of a record, or holds one of the needles. Most files do neither, and
// cost one read and one pass over their bytes.
func Search(root string, files, needles []string, visit func(i int, f *File)) []source.Skip {
	sieves := make([]sieve, parallel.Workers)
	parallel.Each(len(files), func(worker, i int) {
		s := &sieves[worker]
		f, err := s.read(root, files[i], needles)
		if f != nil && len(f.marks) > maxMarks {
			err = fmt.Errorf("it names more than the limit of %d records", maxMarks)
		} else if f != nil {
			visit(i, f)
		}
		if err != nil && !errors.Is(err, errNotText) && !errors.Is(err, fs.ErrNotExist) {
			s.skipped = append(s.skipped, source.Skip{Path: files[i], Reason: disk.Cause(err).Error()})
		}
	})
	var skipped []source.Skip
	for _, s := range sieves {
		s.close()
		skipped = append(skipped, s.skipped...)
	}
	return skipped
}

// A sieve passes one file after another through the same buffer.
type sieve struct {
	folder
	buffer  []byte
	skipped []source.Skip
}

// read returns a file if it matches, and else nil. Until it does, only one
// block is held, so a file of any size is searched.
func (s *sieve) read(root, name string, needles []string) (*File, error) {
	const block, overlap, sample = 1 << 17, 1 << 10, 8000
	f, err := s.open(root, name)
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
		} else if offset == 0 && bytes.IndexByte(data[:min(n, sample)], 0) >= 0 {
			return nil, errNotText
		}
		marks := findMarks(unsafe.String(unsafe.SliceData(data), n)) // which keeps none of the string
		matches := marks != nil || slices.ContainsFunc(needles, func(needle string) bool { return bytes.Contains(data, []byte(needle)) })
		switch {
		case matches && offset == 0 && n < block:
			src := source.Decode(name, data)
			if !src.Verbatim() {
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
