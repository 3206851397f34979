package site

// This file lays out the pictures of how records replace and amend each other.
//
// One picture of a large log is a tangle, so each old record gets a tree of those that changed it, a record to a row.
// A record that changes several is drawn in full once. The largest branch carries its trunk on, so a tree of n
// records is at most log n lanes wide.

import (
	"fmt"
	"slices"
	"strings"
)

// The picture's grid, in pixels. The style sheet makes each row's text as high.
const (
	laneWidth = 20
	rowHeight = 48
)

// A lineage is one tree.
type lineage struct {
	Anchor string
	Rows   []*branch
	Lanes  int
}

// A branch is a record, and those that change it.
type branch struct {
	*entry
	Changes *branch // nil at the top
	Whole   bool    // it replaces that record
	Verb    string
	Repeat  bool // its own branches are drawn elsewhere
	Lane    int

	row, size int
	branches  []*branch
}

func lineagesOf(entries []*entry) (all []lineage) {
	changesAnother := map[*entry]bool{}
	for _, e := range entries {
		for _, c := range e.changers {
			changesAnother[c.by] = true
		}
	}
	drawn := map[*entry]bool{}
	for _, inCycle := range []bool{false, true} { // a cycle has no oldest record
		for _, e := range entries {
			if len(e.changers) > 0 && !drawn[e] && (inCycle || !changesAnother[e]) {
				l := lineage{Anchor: strings.TrimSuffix(e.Page, ".html")}
				l.place(grow(e, drawn), 0)
				all = append(all, l)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b lineage) int { return len(b.Rows) - len(a.Rows) })
	return all
}

func grow(e *entry, drawn map[*entry]bool) *branch {
	b := &branch{entry: e, Repeat: drawn[e], size: 1}
	if b.Repeat {
		return b
	}
	drawn[e] = true
	for _, c := range e.changers {
		next := grow(c.by, drawn)
		next.Changes, next.Whole = b, c.whole
		next.Verb, _ = c.labels()
		b.branches = append(b.branches, next)
		b.size += next.size
	}
	slices.SortStableFunc(b.branches, func(x, y *branch) int { return x.size - y.size })
	return b
}

func (l *lineage) place(b *branch, lane int) {
	b.Lane, b.row = lane, len(l.Rows)
	l.Rows = append(l.Rows, b)
	l.Lanes = max(l.Lanes, lane+1)
	if !b.Repeat {
		b.Lineage = l.Anchor
	}
	for i, next := range b.branches {
		if carriesTrunk := i == len(b.branches)-1; carriesTrunk {
			l.place(next, lane)
		} else {
			l.place(next, lane+1)
		}
	}
}

// Width and Height are the size of the picture.
func (l lineage) Width() int  { return l.Lanes * laneWidth }
func (l lineage) Height() int { return len(l.Rows) * rowHeight }

// X and Y are the centre of the record's dot.
func (b *branch) X() int { return b.Lane*laneWidth + laneWidth/2 }
func (b *branch) Y() int { return b.row*rowHeight + rowHeight/2 }

// Stroke is the path to the dot: down from the record that it changes, or off that record's trunk.
func (b *branch) Stroke() string {
	from := b.Changes
	if from.Lane == b.Lane {
		return fmt.Sprintf("M%d %dV%d", from.X(), from.Y(), b.Y())
	}
	return fmt.Sprintf("M%d %dQ%[1]d %[3]d %[4]d %[3]d", from.X(), b.Y()-laneWidth, b.Y(), b.X())
}
