// Package source reads text files as people save them, and writes them back
// with only the intended bytes changed.
package source

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// A File is a decoded text file. Every offset is an index into Text.
type File struct {
	Path string // slash-separated, relative to the repository root
	Text string // UTF-8 with LF line ends and no byte-order mark

	raw        string // the bytes on disk
	bom        string
	encoding   encoding.Encoding // nil for UTF-8
	eol        string            // the usual line end
	crlf       []int             // offsets of the line ends that were CRLF
	lineStarts func() []int
}

// Decode reads UTF-8, Windows-1252, or UTF-16 that has a byte-order mark.
// It never fails, and the file keeps no part of raw.
func Decode(path string, raw []byte) *File { return DecodeString(path, string(raw)) }

// DecodeString is [Decode] for bytes that are already a string.
func DecodeString(path, raw string) *File {
	f := &File{Path: path, raw: raw, eol: "\n"}
	f.bom, f.encoding = encodingOf(f.raw)
	f.Text = f.raw[len(f.bom):]
	if f.encoding != nil {
		f.Text, _ = f.encoding.NewDecoder().String(f.Text) // bad bytes become U+FFFD
	}
	f.normaliseLineEnds()
	f.lineStarts = sync.OnceValue(f.findLineStarts)
	return f
}

// Verbatim reports whether Text is the file's bytes, unchanged.
func (f *File) Verbatim() bool { return f.Text == f.raw }

func encodingOf(raw string) (bom string, enc encoding.Encoding) {
	// One well-formed "é" shows that a file is damaged UTF-8, and not Windows-1252.
	isMultibyte := func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return raw[:2], unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(raw, "\xfe\xff"):
		return raw[:2], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(raw, "\ufeff"):
		return raw[:3], nil
	case utf8.ValidString(raw), strings.ContainsFunc(raw, isMultibyte):
		return "", nil
	}
	return "", charmap.Windows1252
}

// Wide reports whether raw opens with the byte-order mark of UTF-16, in which a search for ASCII finds nothing.
func Wide(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff"))
}

func (f *File) normaliseLineEnds() {
	if !strings.Contains(f.Text, "\r") {
		return
	}
	if !strings.Contains(f.Text, "\n") {
		f.Text = strings.ReplaceAll(f.Text, "\r", "\n")
		f.eol = "\r"
		return
	}
	parts := strings.Split(f.Text, "\r\n")
	offset := -1
	for _, part := range parts[:len(parts)-1] {
		offset += len(part) + 1
		f.crlf = append(f.crlf, offset)
	}
	f.Text = strings.Join(parts, "\n")
	if 2*len(f.crlf) > strings.Count(f.Text, "\n") {
		f.eol = "\r\n"
	}
}
