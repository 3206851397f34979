package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An Edit replaces Text[Start:End] with New, which has LF line ends.
type Edit struct {
	Start, End int
	New        string
}

// Apply returns the file's bytes with the edits made. The encoding, the
// byte-order mark and every line end outside the edits stay as they were (ADR-5).
func (f *File) Apply(edits ...Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.Start < done || e.End < e.Start || e.End > len(f.Text) {
			return nil, fmt.Errorf("%s: edits overlap or lie outside the file", f.Path)
		}
		f.restore(&out, done, e.Start)
		out.WriteString(strings.ReplaceAll(e.New, "\n", f.eol))
		done = e.End
	}
	f.restore(&out, done, len(f.Text))

	text := out.String()
	if f.encoding != nil {
		var err error
		text, err = f.encoding.NewEncoder().String(text)
		if err != nil {
			return nil, fmt.Errorf("%s: the new text does not fit the file's encoding, %v; save the file as UTF-8",
				f.Path, f.encoding)
		}
	}
	return []byte(f.bom + text), nil
}

// restore writes Text[start:end] with its original line ends.
func (f *File) restore(out *strings.Builder, start, end int) {
	if f.eol == "\r" {
		out.WriteString(strings.ReplaceAll(f.Text[start:end], "\n", "\r"))
		return
	}
	i, _ := slices.BinarySearch(f.crlf, start)
	for ; i < len(f.crlf) && f.crlf[i] < end; i++ {
		out.WriteString(f.Text[start:f.crlf[i]])
		out.WriteByte('\r')
		start = f.crlf[i]
	}
	out.WriteString(f.Text[start:end])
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
