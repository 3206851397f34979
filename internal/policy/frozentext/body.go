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
	Old, New int    // the offset of its first line in each version
	Words    string // what now stands there, however it is wrapped
}

// Body compares the text of two versions, less the spans that hide returns for each.
func Body(old, now *records.Record, hide func(*records.Record) []source.Span) []Change {
	before := blocks(old, hide(old))
	after := blocks(now, hide(now))
	// Skip the common start. An appendix may repeat old text, which a diff is free to match instead.
	for len(before) > 0 && len(after) > 0 && before[0].words() == after[0].words() {
		before, after = before[1:], after[1:]
	}
	var changes []Change
	for _, d := range lcs.DiffLines(wordsOfEach(before), wordsOfEach(after)) {
		h := hunk{
			old:   before[d.Start:d.End],
			now:   after[d.ReplStart:d.ReplEnd],
			next:  now.Body.End,
			atEnd: d.End == len(before),
		}
		if d.ReplEnd < len(after) {
			h.next = after[d.ReplEnd][0].offset
		}
		changes = append(changes, h.changes()...)
	}
	return changes
}

func wordsOfEach(blocks []block) []string {
	all := make([]string, len(blocks))
	for i, b := range blocks {
		all[i] = b.words()
	}
	return all
}

// A hunk is a run of old blocks, and the new ones that took their place.
type hunk struct {
	old, now []block
	next     int  // the offset of what follows in the new version
	atEnd    bool // no old text follows
}

func (h hunk) changes() []Change {
	words := slices.Concat(h.now...).words()
	if added, ok := h.onlyAdditions(); ok {
		for i := range added {
			added[i].Words = words
		}
		return added
	}
	pairsUp := len(h.old) == len(h.now) && len(h.old) > 1
	if !pairsUp {
		change := h.firstDifference()
		change.Words = words
		return []Change{change}
	}
	// Each pair has its own change, so that a waiver for one paragraph does not excuse its neighbour.
	var all []Change
	for i := range h.old {
		pair := hunk{old: h.old[i : i+1], now: h.now[i : i+1], next: h.next}
		all = append(all, pair.changes()...)
	}
	return all
}

// onlyAdditions looks for the old words, in order, among whole lines of the new
// blocks. It is ok if it finds them all, and the other lines were then added.
func (h hunk) onlyAdditions() (added []Change, ok bool) {
	unmatched := slices.Concat(h.old...).words()
	adding := false // the line before was added
	for _, b := range h.now {
		for i, l := range b {
			midBlock := i > 0
			rest, kept := strings.CutPrefix(unmatched, l.words)
			switch {
			case kept && adding && midBlock:
				added[len(added)-1].Kind = Spliced // the added lines open an old paragraph
			case kept, adding:
				// No change starts here.
			case unmatched == "" && h.atEnd:
				added = append(added, Change{Kind: Appended, New: l.offset})
			case midBlock:
				added = append(added, Change{Kind: Spliced, New: l.offset})
			default:
				added = append(added, Change{Kind: Inserted, New: l.offset})
			}
			unmatched = rest
			adding = !kept
		}
	}
	return added, unmatched == ""
}

// firstDifference finds the line of each version at which they part.
func (h hunk) firstDifference() Change {
	old := slices.Concat(h.old...)
	oldWords := old.words()
	// Blocks added in front of the changed one are not the change.
	rest := h.now
	for len(rest) > 1 && commonPrefix(oldWords, rest[1].words()) > commonPrefix(oldWords, rest[0].words()) {
		rest = rest[1:]
	}
	now := slices.Concat(rest...)
	newWords := now.words()

	same := commonPrefix(oldWords, newWords)
	c := Change{Kind: Changed, Old: old.lineAt(same, old[len(old)-1].offset), New: now.lineAt(same, h.next)}

	lost := len(oldWords) - len(newWords)
	lostWholeLines := strings.HasSuffix(oldWords, newWords[same:]) && old.breaksAt(same) && old.breaksAt(same+lost)
	differsAtEnd := c.New == h.next || same == len(oldWords)
	switch {
	case lostWholeLines:
		c.Kind = Removed
	case differsAtEnd && len(now) > 0:
		c.New = now.lineAt(same-1, h.next) // the last line that they share
	}
	return c
}

// commonPrefix returns the length of the whole words that two texts open with.
func commonPrefix(a, b string) int {
	length := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == ' ' || a[i] == '\n' {
			length = i + 1
		}
	}
	return length
}

// Same reports whether two versions say the same, in their fields and their text.
func Same(old, now *records.Record) bool {
	if old.File.Text == now.File.Text {
		return true
	}
	return NewValues(old, now).Same(old.Front, now.Front) && SameBody(old, now)
}

// SameBody reports whether two versions say the same after their frontmatter.
func SameBody(old, now *records.Record) bool {
	return slices.Concat(blocks(old, nil)...).words() == slices.Concat(blocks(now, nil)...).words()
}
