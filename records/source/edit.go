package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

// An Edit replaces Text[Start:End] with New, which has LF line ends.
type Edit struct {
	Start, End int
	New        string
}

// Apply returns the file's bytes with the edits made. Every byte outside the edits stays as it was (ADR-5).
func (f *File) Apply(edits ...Edit) ([]byte, error) {
	edits, err := f.encode(edits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	out := make([]byte, 0, len(f.raw))
	done := 0
	for _, e := range edits {
		out = append(out, f.raw[done:e.Start]...)
		out = append(out, e.New...)
		done = e.End
	}
	return append(out, f.raw[done:]...), nil
}

// encode sorts edits, and translates them to the offsets, line ends and encoding on disk.
func (f *File) encode(edits []Edit) ([]Edit, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	done, rawDone := 0, len(f.bom)
	for i, e := range edits {
		if e.Start < done || e.End < e.Start || e.End > len(f.Text) {
			return nil, errors.New("edits overlap or lie outside the file")
		}
		text, err := f.encoder().String(strings.ReplaceAll(e.New, "\n", f.eol))
		if err != nil {
			return nil, fmt.Errorf("the new text does not fit the file's encoding, %v; save the file as UTF-8", f.encoding)
		}
		start := rawDone + f.rawSize(done, e.Start)
		done, rawDone = e.End, start+f.rawSize(e.Start, e.End)
		edits[i] = Edit{Start: start, End: rawDone, New: text}
	}
	if rawDone+f.rawSize(done, len(f.Text)) != len(f.raw) {
		return nil, fmt.Errorf("it is not well-formed %v; save the file as UTF-8", f.encoding)
	}
	return edits, nil
}

func (f *File) encoder() *encoding.Encoder { return cmp.Or(f.encoding, encoding.Nop).NewEncoder() }

// rawSize returns how many bytes Text[start:end] takes on disk.
func (f *File) rawSize(start, end int) int {
	first, _ := slices.BinarySearch(f.crlf, start)
	last, _ := slices.BinarySearch(f.crlf, end)
	raw, _ := encoding.ReplaceUnsupported(f.encoder()).String(f.Text[start:end] + strings.Repeat("\r", last-first))
	return len(raw)
}

// Raw translates an edit to offsets in the bytes on disk. It fails for a file
// that is not UTF-8.
func (f *File) Raw(e Edit) (Edit, bool) {
	offset := func(n int) int {
		returns, _ := slices.BinarySearch(f.crlf, n)
		return len(f.bom) + n + returns
	}
	raw := Edit{Start: offset(e.Start), End: offset(e.End), New: strings.ReplaceAll(e.New, "\n", f.eol)}
	return raw, f.encoding == nil
}
