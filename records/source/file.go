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

	bom      string
	encoding encoding.Encoding // nil for UTF-8
	eol      string            // the usual line end
	crlf     []int             // offsets of the line ends that were CRLF
	blocks   func() []block
}

// Decode detects raw's encoding and line ends. It never fails: bytes that fit
// no encoding stay as they are. The file keeps no part of raw.
func Decode(path string, raw []byte) *File {
	f := &File{Path: path, eol: "\n"}
	f.bom, f.encoding = sniff(raw)
	raw = raw[len(f.bom):]
	if f.encoding != nil {
		// A lossy decoding would damage the file at the next write.
		text, _ := f.encoding.NewDecoder().Bytes(raw)
		if back, err := f.encoding.NewEncoder().Bytes(text); err == nil && bytes.Equal(back, raw) {
			raw = text
		} else {
			f.encoding = nil
		}
	}
	f.Text = string(raw)
	f.normaliseLineEnds()
	f.blocks = sync.OnceValue(f.countLines)
	return f
}

// Verbatim reports whether Text is the file's bytes, unchanged.
func (f *File) Verbatim() bool {
	return f.bom == "" && f.encoding == nil && f.crlf == nil && f.eol == "\n"
}

func sniff(raw []byte) (bom string, enc encoding.Encoding) {
	if bom, enc := sniffUTF16(raw); enc != nil {
		return bom, enc
	}
	if bytes.HasPrefix(raw, []byte("\ufeff")) {
		return "\ufeff", nil
	}
	// One well-formed "é" shows that a file is damaged UTF-8, and not Windows-1252.
	isMultibyte := func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }
	if utf8.Valid(raw) || bytes.ContainsFunc(raw, isMultibyte) {
		return "", nil
	}
	return "", charmap.Windows1252
}

func sniffUTF16(raw []byte) (bom string, enc encoding.Encoding) {
	little := func() encoding.Encoding { return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM) }
	big := func() encoding.Encoding { return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM) }
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return "\xff\xfe", little()
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return "\xfe\xff", big()
	case asciiPairs(raw, 0):
		return "", little()
	case asciiPairs(raw, 1):
		return "", big()
	}
	return "", nil
}

// asciiPairs reports whether raw opens like ASCII in UTF-16 without a mark.
// low is the index, in each pair of bytes, of the one that holds the character.
func asciiPairs(raw []byte, low int) bool {
	const sample = 8
	if len(raw) < sample {
		return false
	}
	for i := 0; i < sample; i += 2 {
		isText := '\t' <= raw[i+low] && raw[i+low] <= '~'
		if !isText || raw[i+1-low] != 0 {
			return false
		}
	}
	return true
}

// Wide reports whether raw is UTF-16, in which a search for ASCII bytes finds nothing.
func Wide(raw []byte) bool {
	_, enc := sniffUTF16(raw)
	return enc != nil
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
