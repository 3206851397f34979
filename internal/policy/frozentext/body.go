// Package frozentext tells how one version of a record differs from another, in
// meaning. Wrapping, line ends, comments and link targets make no difference.
package frozentext

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Kind is what happened to some lines.
type Kind int

// The kinds of change.
const (
	Changed  Kind = iota
	Removed       // New is the place that they left
	Spliced       // added to a paragraph
	Inserted      // added between paragraphs
	Appended      // added after all of the old text
)

// A Change is one run of lines that differ.
type Change struct {
	Kind     Kind
	Old, New int // the offset of its first line in each version
}

// Body compares the text of two versions, less the spans that hide returns for each.
func Body(old, now *records.Record, hide func(*records.Record) []source.Span) []Change {
	a, b := blocks(old, hide(old)), blocks(now, hide(now))
	// An appendix may repeat old text, which a diff is free to match instead.
	for len(a) > 0 && len(b) > 0 && a[0].words() == b[0].words() {
		a, b = a[1:], b[1:]
	}
	var changes []Change
	for _, d := range lcs.DiffLines(sums(a), sums(b)) {
		next := now.Body.End
		if d.ReplEnd < len(b) {
			next = b[d.ReplEnd][0].offset
		}
		changes = append(changes, compare(a[d.Start:d.End], b[d.ReplStart:d.ReplEnd], next, d.End == len(a))...)
	}
	return changes
}

func sums(blocks []block) []string {
	all := make([]string, len(blocks))
	for i, b := range blocks {
		all[i] = b.words()
	}
	return all
}

// compare spells out the old blocks' words with whole lines of the new ones.
// If it can, the lines left over were added. The blocks are followed by the
// offset next, and are last if no old text comes after them.
func compare(old, now []block, next int, last bool) []Change {
	rest := slices.Concat(old...).words()
	var added []Change
	adding := false
	for _, b := range now {
		for i, l := range b {
			after, kept := strings.CutPrefix(rest, l.words)
			switch {
			case kept && adding && i > 0:
				added[len(added)-1].Kind = Spliced
			case kept, adding:
			case rest == "" && last:
				added = append(added, Change{Kind: Appended, New: l.offset})
			case i > 0:
				added = append(added, Change{Kind: Spliced, New: l.offset})
			default:
				added = append(added, Change{Kind: Inserted, New: l.offset})
			}
			rest, adding = after, !kept
		}
	}
	if rest == "" {
		return added
	}
	if len(old) != len(now) || len(old) == 1 {
		return []Change{locate(slices.Concat(old...), now, next)}
	}
	var each []Change // so that a waiver for one paragraph does not excuse its neighbour
	for i := range old {
		each = append(each, compare(old[i:i+1], now[i:i+1], next, false)...)
	}
	return each
}

// locate finds the line of each version at which they part.
func locate(old block, now []block, next int) Change {
	// Blocks added in front of the changed one are not the change.
	for len(now) > 1 && shared(old.words(), now[1].words()) > shared(old.words(), now[0].words()) {
		now = now[1:]
	}
	lines := slices.Concat(now...)
	same := shared(old.words(), lines.words())
	c := Change{Kind: Changed, Old: old.at(same, old[len(old)-1].offset), New: lines.at(same, next)}
	if strings.HasSuffix(old.words(), lines.words()[same:]) && old.breaksAt(same) && old.breaksAt(same+len(old.words())-len(lines.words())) {
		c.Kind = Removed
	} else if len(lines) > 0 && (c.New == next || same == len(old.words())) {
		c.New = lines.at(same-1, next)
	}
	return c
}

// shared returns the length of the words that two texts open with.
func shared(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == ' ' || a[i] == '\n' {
			n = i + 1
		}
	}
	return n
}

// at returns the offset of the line that holds byte n of the words.
func (b block) at(n, otherwise int) int {
	for _, l := range b {
		if n -= len(l.words); n < 0 {
			return l.offset
		}
	}
	return otherwise
}

func (b block) breaksAt(n int) bool { return n == 0 || b.at(n, -1) != b.at(n-1, -1) }

// Same reports whether two versions say the same, in their fields and their text.
func Same(old, now *records.Record) bool {
	return old.File.Text == now.File.Text || NewValues(old, now).Same(old.Front, now.Front) && SameBody(old, now)
}

// SameBody reports whether two versions say the same after their frontmatter.
func SameBody(old, now *records.Record) bool {
	return slices.Concat(blocks(old, nil)...).words() == slices.Concat(blocks(now, nil)...).words()
}
