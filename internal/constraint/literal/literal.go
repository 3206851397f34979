// Package literal finds where any of many regular expressions may match, in one
// sweep over a text. It looks for the plain words that each cannot match without.
package literal

import (
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/base/needles"
)

// A Finder is safe for concurrent use.
type Finder struct {
	all      []int
	wordless []int // sorted
	words    *needles.Set
	exprs    map[string][]int // those that need each word
}

// New prepares to look for some expressions, which are then known by their indexes.
func New(exprs []*regexp.Regexp) *Finder {
	f := &Finder{exprs: map[string][]int{}}
	for i, expr := range exprs {
		var words []string
		if parsed, err := syntax.Parse(expr.String(), syntax.Perl); err == nil {
			words = required(parsed)
		}
		f.all = append(f.all, i)
		if words == nil {
			f.wordless = append(f.wordless, i)
		}
		for _, word := range words {
			f.exprs[word] = append(f.exprs[word], i)
		}
	}
	f.words = needles.AnyCase(slices.Collect(maps.Keys(f.exprs)))
	return f
}

// All returns every expression. The caller must not alter the list.
func (f *Finder) All() []int { return f.all }

// Wordless returns the expressions that need no word, of which [Finder.Find] says nothing.
// The caller must not alter the list.
func (f *Finder) Wordless() []int { return f.wordless }

// Candidates returns the expressions that may match in a text, in order.
func (f *Finder) Candidates(text string) []int {
	found := slices.Clone(f.wordless)
	seen := map[string]bool{}
	for word := range f.words.All(text) {
		if !seen[word] {
			seen[word] = true
			found = append(found, f.exprs[word]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Find calls found with each offset at which an expression's word stands, in any letter case, until it returns false.
func (f *Finder) Find(text string, found func(expr, offset int) bool) {
	for word, offset := range f.words.All(text) {
		for _, expr := range f.exprs[word] {
			if !found(expr, offset) {
				return
			}
		}
	}
}

// required returns words, in lower case, of which every match holds one, or nil if none are long enough.
func required(re *syntax.Regexp) []string {
	var best []string
	consider := func(words []string) {
		if words != nil && shortest(words) >= needles.MinLength && (best == nil || shortest(words) > shortest(best)) {
			best = words
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		// Only ASCII is spelt the same in every encoding that is swept.
		for word := range strings.FieldsFuncSeq(string(re.Rune), func(r rune) bool { return r >= utf8.RuneSelf }) {
			consider([]string{strings.ToLower(word)})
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
