package scan

import (
	"iter"
	"math/bits"
	"strings"
)

// marks yields the offset of each "adr" that begins a word, in any letter case,
// and of each ".md". Every id, path and waiver holds one, so a single pass
// finds them all. It takes eight bytes at a time, since these letters are too
// common for strings.Index to skip far.
func marks(text string) iter.Seq[int] {
	const ones, lower = 0x0101010101010101, 0x2020202020202020
	zeros := func(x uint64) uint64 { return (x - ones) &^ x } // the top bit of each zero byte, and perhaps of the next
	return func(yield func(int) bool) {
		i := 0
		for ; i+10 <= len(text); i += 8 {
			window := text[i : i+10]
			second, third := word(window[1:])|lower, word(window[2:])|lower
			dr, md := (second^ones*'d')|(third^ones*'r'), (second^ones*'m')|(third^ones*'d')
			for hits := (zeros(dr) | zeros(md)) & (ones * 0x80); hits != 0; hits &= hits - 1 {
				if at := i + bits.TrailingZeros64(hits)/8; isMark(text, at) && !yield(at) {
					return
				}
			}
		}
		for ; i+3 <= len(text); i++ {
			if isMark(text, i) && !yield(i) {
				return
			}
		}
	}
}

// word compiles to one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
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
	return strings.HasPrefix(text[at:], directive)
}

// tells reports whether text is worth decoding.
func tells(text string) bool {
	for at := range marks(text) {
		if telling(text, at) {
			return true
		}
	}
	return false
}

func (f *File) findMarks() []int {
	var found []int
	for at := range marks(f.Text) {
		if telling(f.Text, at) {
			found = append(found, at)
		}
	}
	return found
}

// marked calls visit with each mark that opens prefix.
func (f *File) marked(prefix string, visit func(offset int)) {
	for _, at := range f.marks() {
		if strings.HasPrefix(f.Text[at:], prefix) {
			visit(at)
		}
	}
}
