package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/parallel"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/tree"
)

// maxMentions bounds the memory that one file can take.
const maxMentions = 20_000

var errNotText = errors.New("not a text file")

// Search reads files below root in parallel, and calls visit for each that
// holds "adr", in any letter case, or one of the needles. Most files hold
// neither, and cost one read and one pass over their bytes.
func Search(root string, files, needles []string, visit func(i int, f *File)) []tree.Skip {
	buffers := make([][]byte, parallel.Workers)
	skipped := make([][]tree.Skip, parallel.Workers)
	parallel.Each(len(files), func(worker, i int) {
		raw, err := readText(root+string(filepath.Separator)+files[i], &buffers[worker])
		switch {
		case errors.Is(err, errNotText), errors.Is(err, fs.ErrNotExist):
		case err != nil:
			skipped[worker] = append(skipped[worker], tree.Skip{Path: files[i], Reason: source.Cause(err).Error()})
		case source.Wide(raw) || mentionsADR(raw) || slices.ContainsFunc(needles, func(n string) bool { return bytes.Contains(raw, []byte(n)) }):
			if f := source.Decode(files[i], raw); len(raw) < maxMentions || strings.Count(f.Text, "ADR") <= maxMentions {
				visit(i, New(f))
			} else {
				skipped[worker] = append(skipped[worker], tree.Skip{Path: files[i], Reason: fmt.Sprintf("it says ADR more than the limit of %d times", maxMentions)})
			}
		}
	})
	return slices.Concat(skipped...)
}

// readText reads a text file into a buffer that is kept for the next. It gives
// up on a binary file after the first block.
func readText(name string, buffer *[]byte) ([]byte, error) {
	const block, sample = 1 << 16, 8000
	f, err := openRegular(name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	data := slices.Grow((*buffer)[:0], block)
	for limit := block; int64(len(data)) < f.size; limit = cap(data) {
		n, err := f.read(data[len(data):limit])
		if n <= 0 {
			return data, err
		}
		if data = data[:len(data)+n]; limit > block {
			continue
		}
		if bytes.IndexByte(data[:min(len(data), sample)], 0) >= 0 && !source.Wide(data) {
			return nil, errNotText
		}
		if f.size > source.MaxSource {
			return nil, source.TooLarge(source.MaxSource)
		}
		data = slices.Grow(data, max(0, int(f.size)-len(data)))
		*buffer = data
	}
	return data, nil
}

// mentionsADR looks for "dr" at eight offsets at a time, since "a" is too
// common a letter for bytes.Index to skip far.
func mentionsADR(data []byte) bool {
	const ones = 0x0101010101010101
	i := 1
	for ; i+9 <= len(data); i += 8 {
		window := data[i : i+9]
		d, r := binary.LittleEndian.Uint64(window)|ones*' ', binary.LittleEndian.Uint64(window[1:])|ones*' '
		differs := (d ^ ones*'d') | (r ^ ones*'r')
		for hits := (differs - ones) &^ differs & (ones * 0x80); hits != 0; hits &= hits - 1 {
			if isADR(data, i+bits.TrailingZeros64(hits)/8-1) {
				return true
			}
		}
	}
	for i--; i+3 <= len(data); i++ {
		if isADR(data, i) {
			return true
		}
	}
	return false
}

func isADR(data []byte, i int) bool {
	return data[i]|' ' == 'a' && data[i+1]|' ' == 'd' && data[i+2]|' ' == 'r' && (i == 0 || data[i-1]|' ' < 'a' || data[i-1]|' ' > 'z')
}
