package scan

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// nextMark returns the offset of the next "adr" that begins a word, in any
// letter case, or of the next ".md"; else -1. Every id, path and waiver holds
// one, so a single pass finds them all.
func nextMark(text string, from int) int {
	data := unsafe.Slice(unsafe.StringData(text), len(text)) // only read
	for i := from; i+3 <= len(text); i++ {
		if i += skip(data[i:]); i+3 <= len(text) && isMark(text, i) {
			return i
		}
	}
	return -1
}

// skip returns how many bytes cannot begin a mark, since neither "dr" nor "md"
// follows. It takes eight at a time: the letters are too common for strings.Index to skip far.
func skip(data []byte) int {
	const ones, lower = 0x0101010101010101, 0x2020202020202020
	i := 0
	for ; i+10 <= len(data); i += 8 {
		window := (*[10]byte)(data[i : i+10 : i+10])
		second, third := binary.LittleEndian.Uint64(window[1:])|lower, binary.LittleEndian.Uint64(window[2:])|lower
		dr, md := (second^ones*'d')|(third^ones*'r'), (second^ones*'m')|(third^ones*'d')
		if zeros := ((dr-ones)&^dr | (md-ones)&^md) & (ones * 0x80); zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	return i
}

func isMark(text string, i int) bool {
	return text[i:i+3] == ".md" || text[i]|' ' == 'a' && text[i+1]|' ' == 'd' && text[i+2]|' ' == 'r' && (i == 0 || text[i-1]|' ' < 'a' || text[i-1]|' ' > 'z')
}

// telling reports whether a mark could be part of an id, a record's name or a waiver.
func telling(text string, at int) bool {
	if text[at] == '.' {
		start := at
		for start > 0 && at-start < longestPath && inPath(text[start-1]) && text[start-1] != '/' {
			start--
		}
		return isDigit(text[start])
	}
	const reach = 40 // past the name of a series or of a folder
	for i := at; i < min(len(text), at+reach) && (inPath(text[i]) || i < at+len("ADRs #")); i++ {
		if isDigit(text[i]) {
			return true
		}
	}
	return strings.HasPrefix(text[at:], directive) || strings.HasPrefix(text[at:], citeIgnore)
}

// findMarks returns the marks that are telling, or else enough to pass the limit.
func findMarks(text string) []int {
	var found []int
	for at := nextMark(text, 0); at >= 0; at = nextMark(text, at+1) {
		if telling(text, at) {
			if found = append(found, at); len(found) > maxMarks {
				break
			}
		}
	}
	return found
}

// marked calls visit with each mark that opens prefix.
func (f *File) marked(prefix string, visit func(offset int)) {
	for _, at := range f.marks {
		if strings.HasPrefix(f.Text[at:], prefix) {
			visit(at)
		}
	}
}
