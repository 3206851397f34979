package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unsafe"

	"github.com/adrvet/adrvet/internal/parallel"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/tree"
)

// maxMarks bounds the memory that one file can take.
const maxMarks = 20_000

var errNotText = errors.New("not a text file")

// Search reads files below root in parallel, and calls visit for each that may
// speak of a record, or holds one of the needles. Most files do neither, and
// cost one read and one pass over their bytes.
func Search(root string, files, needles []string, visit func(i int, f *File)) []tree.Skip {
	readers := make([]reader, parallel.Workers)
	skipped := make([][]tree.Skip, parallel.Workers)
	parallel.Each(len(files), func(worker, i int) {
		raw, err := readers[worker].text(root, files[i])
		if err == nil && matches(raw, needles) {
			if f := New(source.Decode(files[i], raw)); len(f.marks()) <= maxMarks {
				visit(i, f)
			} else {
				err = fmt.Errorf("it names more than the limit of %d records", maxMarks)
			}
		}
		if err != nil && !errors.Is(err, errNotText) && !errors.Is(err, fs.ErrNotExist) {
			skipped[worker] = append(skipped[worker], tree.Skip{Path: files[i], Reason: source.Cause(err).Error()})
		}
	})
	for i := range readers {
		readers[i].folder.close()
	}
	return slices.Concat(skipped...)
}

func matches(raw []byte, needles []string) bool {
	// The string does not outlive the call, so it may share the buffer.
	return source.Wide(raw) || tells(unsafe.String(unsafe.SliceData(raw), len(raw))) ||
		slices.ContainsFunc(needles, func(n string) bool { return bytes.Contains(raw, []byte(n)) })
}

// A reader reads one file after another into the same buffer.
type reader struct {
	folder folder
	buffer []byte
}

// text gives up on a binary file after the first block.
func (r *reader) text(root, name string) ([]byte, error) {
	const block, sample = 1 << 16, 8000
	f, err := r.folder.open(root, name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	r.buffer = slices.Grow(r.buffer[:0], block)
	n, err := f.read(r.buffer[:block])
	data := r.buffer[:max(n, 0)]
	if bytes.IndexByte(data[:min(len(data), sample)], 0) >= 0 && !source.Wide(data) {
		return nil, errNotText
	}
	if n < block {
		return data, err
	}
	size, err := f.size()
	if size > source.MaxSource {
		return nil, source.TooLarge(source.MaxSource)
	}
	data = slices.Grow(data, max(0, int(size)-n))
	for r.buffer = data; err == nil && n > 0 && len(data) < int(size); data = data[:len(data)+max(n, 0)] {
		n, err = f.read(data[len(data):size])
	}
	return data, err
}
