// Package literal finds where any of many regular expressions may match, in one
// sweep over a text. It looks for the plain words that each cannot match without.
package literal

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	gramSize  = 4 // the bytes that are compared at once, and so the shortest word
	maxStride = 8
	tableBits = 16
)

// A Finder is safe for concurrent use.
type Finder struct {
	wordless []bool
	stride   int // every word is long enough to hold a gram that starts at a multiple of this
	table    [1 << tableBits]bool
	grams    map[uint32][]occurrence
}

// An occurrence is a place where a gram stands in a word.
type occurrence struct {
	expr   int
	word   string
	offset int
}

// New prepares to look for some expressions, which are then known by their indexes.
func New(exprs []*regexp.Regexp) *Finder {
	f := &Finder{stride: maxStride, grams: map[uint32][]occurrence{}}
	words := make([][]string, len(exprs))
	for i, expr := range exprs {
		if parsed, err := syntax.Parse(expr.String(), syntax.Perl); err == nil {
			words[i] = required(parsed)
		}
		f.wordless = append(f.wordless, words[i] == nil)
		if words[i] != nil {
			f.stride = min(f.stride, shortest(words[i])-gramSize+1)
		}
	}
	for i := range words {
		for _, word := range words[i] {
			// Words tend to open alike, as "import x" and "import y" do, and to end differently.
			last := len(word) - gramSize
			for offset := last; offset > last-f.stride; offset-- {
				gram := gramAt(word, offset)
				f.table[slot(gram)] = true
				f.grams[gram] = append(f.grams[gram], occurrence{expr: i, word: word, offset: offset})
			}
		}
	}
	return f
}

// Wordless reports whether an expression needs no word, so that [Finder.Find] says nothing of it.
func (f *Finder) Wordless(expr int) bool { return f.wordless[expr] }

// Find calls found with each offset at which an expression's word stands, in any letter case, until it returns false.
func (f *Finder) Find(text string, found func(expr, offset int) bool) {
	for at := 0; at+gramSize <= len(text); at += f.stride {
		gram := gramAt(text, at)
		if !f.table[slot(gram)] {
			continue
		}
		for _, o := range f.grams[gram] {
			start := at - o.offset
			end := start + len(o.word)
			if start >= 0 && end <= len(text) && strings.EqualFold(text[start:end], o.word) && !found(o.expr, start) {
				return
			}
		}
	}
}

// gramAt returns four bytes, with ASCII letters in lower case.
func gramAt(text string, at int) uint32 {
	b := text[at : at+gramSize]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24 | 0x20202020
}

func slot(gram uint32) uint16 { return uint16(gram * 2654435761 >> (32 - tableBits)) }

// required returns words of which every match holds one, or nil if there are none that are long enough.
func required(re *syntax.Regexp) []string {
	var best []string
	consider := func(words []string) {
		if words != nil && shortest(words) >= gramSize && (best == nil || shortest(words) > shortest(best)) {
			best = words
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		// Only ASCII is spelt the same in every encoding that is swept.
		for word := range strings.FieldsFuncSeq(string(re.Rune), func(r rune) bool { return r >= utf8.RuneSelf }) {
			consider([]string{word})
		}
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return required(re.Sub[0])
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			consider(required(sub))
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			words := required(sub)
			if words == nil {
				return nil
			}
			best = append(best, words...)
		}
	}
	return best
}

func shortest(words []string) int {
	return len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
}
