package scan

// A mark is an "adr" in any letter case, or a ".md", that could be part of an id, a record's name or a waiver.
// Those of "README.md" and "write an ADR first" could not. One pass over every byte of the repository finds them.

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

const markLength = len("adr")

// findMarks returns the offsets of the marks. It stops once it has more than maxMarks.
func findMarks(text string) []int {
	var found []int
	for at := nextMark(text, 0); at >= 0 && len(found) <= maxMarks; at = nextMark(text, at+1) {
		found = append(found, at)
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

// nextMark returns the offset of the first mark at or after from, or else -1.
func nextMark(text string, from int) int {
	last := len(text) - markLength
	for i := from; i <= last; i++ {
		i += skipUnmarked(text[i:])
		if i <= last && isMark(text, i) {
			return i
		}
	}
	return -1
}

func isMark(text string, at int) bool {
	rest := text[at:]
	if strings.HasPrefix(rest, ".md") {
		return endsNumberedName(text, at)
	}
	saysADR := lower(rest[0]) == 'a' && lower(rest[1]) == 'd' && lower(rest[2]) == 'r'
	if !saysADR || (at > 0 && isLetter(text[at-1])) { // "quadrant"
		return false
	}
	return leadsToDigit(text, at) || opensWithListKey(rest) ||
		opensLikeWaiver(rest) || strings.HasPrefix(rest, citeIgnore)
}

// everyByte times a byte is a word that holds eight copies of it.
const everyByte = 0x0101010101010101

// skipUnmarked returns how many leading bytes cannot begin a mark, because
// neither "dr" nor "md" follows them. It leaves the last few to its caller.
//
// It tests eight positions at once, one in each byte of a 64-bit word. Testing one at a time makes a check of a
// large repository a quarter slower, and strings.Index or an Aho-Corasick library costs as much or more.
func skipUnmarked(text string) int {
	const (
		windowSize = 8 + markLength - 1
		capital    = 0x7f &^ caseBit // the bits of a letter that its capital has
	)
	i := 0
	for ; i+windowSize <= len(text); i += 8 {
		window := []byte(text[i : i+windowSize])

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
