// Package needles finds many strings in a text, in one sweep whose time does not grow with their number.
//
// It looks up four bytes, a gram, at every few offsets. The strings' lengths say how far it may stride without
// stepping over one. That takes a fraction of the time of an Aho-Corasick automaton, which reads every byte.
package needles

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// MinLength is the length of the shortest string that the sweep finds. Each shorter one costs a search of its own.
const MinLength = 4

const (
	gramSize  = MinLength
	maxStride = 8
	few       = 4 // so many strings are found sooner one at a time
)

// A Set is some strings to look for. It is safe for concurrent use.
type Set struct {
	apart   []string // those that are searched for one at a time
	swept   map[string]bool
	anyCase bool

	stride int                 // each swept string holds a gram that starts at a multiple of this
	slots  [1 << 16]bool       // which hashes some gram has
	grams  map[uint32][]extent // where a string may lie around each gram, in order
}

// An extent is a stretch of text, from the start of a gram.
type extent struct{ start, end int }

func (e extent) compare(other extent) int { return cmp.Or(e.start-other.start, e.end-other.end) }

// New returns the set of the strings that are not empty.
func New(list []string) *Set { return newSet(list, false) }

// AnyCase returns a set that finds strings in any letter case.
// They must be in lower case, and at least [MinLength] long.
func AnyCase(list []string) *Set { return newSet(list, true) }

func newSet(list []string, anyCase bool) *Set {
	s := &Set{anyCase: anyCase, stride: maxStride, swept: map[string]bool{}, grams: map[uint32][]extent{}}
	list = slices.Compact(slices.Sorted(slices.Values(list)))
	for _, needle := range list {
		if len(needle) >= MinLength && (anyCase || len(list) > few) {
			s.swept[needle] = true
			s.stride = min(s.stride, len(needle)-gramSize+1)
		} else if needle != "" {
			s.apart = append(s.apart, needle)
		}
	}
	for needle := range s.swept {
		// Strings tend to open alike, as "import x" and "import y" do, and to end differently.
		last := len(needle) - gramSize
		for at := last; at > last-s.stride; at-- {
			s.add(gramAt(needle, at), extent{start: -at, end: len(needle) - at})
		}
	}
	return s
}

func (s *Set) add(gram uint32, around extent) {
	s.slots[hash(gram)] = true
	if at, known := slices.BinarySearchFunc(s.grams[gram], around, extent.compare); !known {
		s.grams[gram] = slices.Insert(s.grams[gram], at, around)
	}
}

// gramAt returns four bytes, with ASCII letters in lower case.
func gramAt(text string, at int) uint32 {
	b := text[at : at+gramSize]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24 | 0x20202020
}

func hash(gram uint32) uint16 { return uint16(gram * 2654435761 >> 16) }

// In reports whether the text holds any of the strings.
func (s *Set) In(text string) bool {
	for range s.All(text) {
		return true
	}
	return false
}

// All yields each string that the text holds, with its offset. One string's offsets come in order.
func (s *Set) All(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, needle := range s.apart {
			for from := 0; ; from++ {
				i := strings.Index(text[from:], needle)
				if i < 0 {
					break
				}
				from += i
				if !yield(needle, from) {
					return
				}
			}
		}
		if len(s.swept) > 0 {
			s.sweep(text, yield)
		}
	}
}

func (s *Set) sweep(text string, yield func(string, int) bool) {
	for at := 0; at+gramSize <= len(text); at += s.stride {
		gram := gramAt(text, at)
		if !s.slots[hash(gram)] {
			continue
		}
		for _, around := range s.grams[gram] {
			start, end := at+around.start, at+around.end
			if start < 0 || end > len(text) {
				continue
			}
			found := text[start:end]
			if s.anyCase {
				found = strings.ToLower(found)
			}
			if s.swept[found] && !yield(found, start) {
				return
			}
		}
	}
}
