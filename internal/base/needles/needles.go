// Package needles finds many strings in a text, in a time that does not grow with their number.
package needles

import (
	"iter"
	"slices"
	"strings"
)

// few is how many strings are found faster one at a time.
const few = 32

// A Set is some strings to look for. A nil Set has none.
type Set struct {
	list  []string
	root  node
	opens *[256][256]bool // the pairs of bytes that may open one; nil if there are few
}

// A node of the trie stands for a prefix.
type node struct {
	bytes []byte // that may follow it
	next  []*node
	whole bool // the prefix is itself in the set
}

// New returns the set of the strings that are not empty.
func New(list []string) *Set {
	list = slices.Compact(slices.Sorted(slices.Values(list)))
	s := &Set{list: slices.DeleteFunc(list, func(needle string) bool { return needle == "" })}
	if len(s.list) <= few {
		return s
	}
	s.opens = new([256][256]bool)
	for _, needle := range s.list {
		s.root.add(needle)
		if len(needle) > 1 {
			s.opens[needle[0]][needle[1]] = true
			continue
		}
		for second := range 256 {
			s.opens[needle[0]][second] = true
		}
	}
	return s
}

func (n *node) add(needle string) {
	for i := range len(needle) {
		if n.child(needle[i]) == nil {
			n.bytes = append(n.bytes, needle[i])
			n.next = append(n.next, &node{})
		}
		n = n.child(needle[i])
	}
	n.whole = true
}

func (n *node) child(b byte) *node {
	if i := slices.Index(n.bytes, b); i >= 0 {
		return n.next[i]
	}
	return nil
}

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
		switch {
		case s == nil:
		case s.opens == nil:
			s.searchEach(text, yield)
		default:
			s.searchTrie(text, yield)
		}
	}
}

func (s *Set) searchEach(text string, yield func(string, int) bool) {
	for _, needle := range s.list {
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
}

func (s *Set) searchTrie(text string, yield func(string, int) bool) {
	for start := range len(text) {
		if start+1 < len(text) && !s.opens[text[start]][text[start+1]] {
			continue
		}
		n := &s.root
		for end := start; end < len(text); end++ {
			if n = n.child(text[end]); n == nil {
				break
			}
			if n.whole && !yield(text[start:end+1], start) {
				return
			}
		}
	}
}
