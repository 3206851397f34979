package scan

// A mark is an "adr" that begins a word, in any letter case, or a ".md". Every
// id, path and waiver holds one, so a single pass over a file finds them all.
// That pass sees every byte of the repository, and is the hottest loop of a run.

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

const markLength = len("adr")

// findMarks returns the offsets of the marks that are worth a closer look.
// It stops once it has more than maxMarks.
func findMarks(text string) []int {
	var found []int
	for at := nextMark(text, 0); at >= 0; at = nextMark(text, at+1) {
		if !isPromising(text, at) {
			continue
		}
		found = append(found, at)
		if len(found) > maxMarks {
			break
		}
	}
	return found
}

// marked calls visit with each mark at which the text starts with prefix.
func (f *File) marked(prefix string, visit func(offset int)) {
	for _, at := range f.marks {
		if strings.HasPrefix(f.Text[at:], prefix) {
			visit(at)
		}
	}
}

func (f *File) countMarked(prefix string) int {
	count := 0
	f.marked(prefix, func(int) { count++ })
	return count
}

// nextMark returns the offset of the first mark at or after from, or else -1.
func nextMark(text string, from int) int {
	data := unsafe.Slice(unsafe.StringData(text), len(text)) // not a copy, and only read
	last := len(text) - markLength
	for i := from; i <= last; i++ {
		i += skipUnmarked(data[i:])
		if i <= last && isMark(text, i) {
			return i
		}
	}
	return -1
}

func isMark(text string, i int) bool {
	if text[i:i+markLength] == ".md" {
		return true
	}
	saysADR := lower(text[i]) == 'a' && lower(text[i+1]) == 'd' && lower(text[i+2]) == 'r'
	return saysADR && (i == 0 || !isLetter(text[i-1])) // not "quadrant"
}

// everyByte times a byte is a word that holds eight copies of it.
const everyByte = 0x0101010101010101

// skipUnmarked returns how many leading bytes cannot begin a mark, because
// neither "dr" nor "md" follows them. It leaves the last few to its caller.
//
// The letters are too common for strings.Index to skip far, so it tests eight
// positions at once, one in each byte of a 64-bit word.
func skipUnmarked(data []byte) int {
	const (
		windowSize = 8 + markLength - 1
		capital    = 0x7f &^ caseBit // the bits of a letter that its capital has
	)
	i := 0
	for last := len(data) - windowSize; i <= last; i += 8 {
		window := (*[windowSize]byte)(data[i : i+windowSize : i+windowSize]) // one bounds check for both loads

		// Byte n of these is the second and the third letter, as capitals, of a mark at i+n.
		second := binary.LittleEndian.Uint64(window[1:]) & (everyByte * capital)
		third := binary.LittleEndian.Uint64(window[2:]) & (everyByte * capital)

		// Byte n of these is zero if both letters are the ones that it is named for.
		dr := (second ^ (everyByte * 'D')) | (third ^ (everyByte * 'R'))
		md := (second ^ (everyByte * 'M')) | (third ^ (everyByte * 'D'))

		// No byte has its top bit on until 1 is subtracted from a zero. The borrow
		// may turn on those of later bytes too, but only the first is used.
		hits := ((dr - everyByte) | (md - everyByte)) & (everyByte * 0x80)
		if hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	return i
}

// isPromising reports whether a mark could be part of an id, a record's name or
// a waiver. Those of "README.md" and "write an ADR first" could not.
func isPromising(text string, at int) bool {
	if text[at] == '.' {
		return endsNumberedName(text, at)
	}
	return leadsToDigit(text, at) || strings.HasPrefix(text[at:], directive) || strings.HasPrefix(text[at:], citeIgnore)
}

// endsNumberedName reports whether the ".md" at dot ends a name like 0007-cache.md.
func endsNumberedName(text string, dot int) bool {
	start := dot
	for start > 0 && dot-start < longestPath && inPath(text[start-1]) && text[start-1] != '/' {
		start--
	}
	return isDigit(text[start])
}

// leadsToDigit reports whether a digit follows the "adr" at the offset, as in
// "ADRs #7", "ADR-Team-7" or "adr/api/0007".
func leadsToDigit(text string, at int) bool {
	const reach = 40 // past the name of a series or of a folder
	separatorEnd := at + len("ADRs #")
	for i := at; i < min(len(text), at+reach); i++ {
		if isDigit(text[i]) {
			return true
		}
		if i >= separatorEnd && !inPath(text[i]) {
			break
		}
	}
	return false
}
