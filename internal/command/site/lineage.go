package site

// This file lays out the pictures of how records replace and amend each other.
//
// One picture of a large log is a tangle, so each group of related records gets a tree, with a record to a row and its
// newest at the top. Each change is one stroke. One that would close a loop leads to a repeat of its record.
// The largest branch carries its trunk on, so a tree of n records is about log n lanes wide at most.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records"
)

// The picture's grid, in pixels. The style sheet makes each row's text as high.
const (
	laneWidth = 28
	rowHeight = 48
	dotMargin = 8 // from a dot's centre to the end of a stroke
)

// A lineage is one tree.
type lineage struct {
	Anchor string
	Rows   []*branch
	Lanes  int
}

// A branch is a record, and those that hang from it.
type branch struct {
	*entry
	From   *branch // nil at the top
	Change *change // what joins the two
	Repeat bool    // its own branches are drawn elsewhere

	lane, row int
	fork      int // the height at which its stroke leaves the trunk above
	size      int
	branches  []*branch
}

func lineagesOf(entries []*entry) (all []lineage) {
	drawn := drawn{entries: map[*entry]bool{}, changes: map[*change]bool{}}
	drawFrom := func(top *entry) {
		if len(top.changes) > 0 && !drawn.entries[top] {
			l := lineage{Anchor: strings.TrimSuffix(top.Page, ".html")}
			l.place(drawn.grow(top), 0)
			all = append(all, l)
		}
	}
	for _, e := range slices.Backward(entries) {
		if isChanged := slices.ContainsFunc(e.changes, func(c *change) bool { return c.older == e }); !isChanged {
			drawFrom(e)
		}
	}
	for _, e := range slices.Backward(entries) {
		drawFrom(e) // what is left is in a cycle, which has no newest record
	}
	slices.SortStableFunc(all, func(a, b lineage) int { return len(b.Rows) - len(a.Rows) })
	return all
}

// drawn is what some tree has already.
type drawn struct {
	entries map[*entry]bool
	changes map[*change]bool
}

// grow returns the tree below a record. It goes by breadth, so that each hangs as near to the top as it can.
func (d drawn) grow(top *entry) *branch {
	d.entries[top] = true
	queue := []*branch{{entry: top}}
	for i := 0; i < len(queue); i++ {
		b := queue[i]
		if b.Repeat {
			continue
		}
		for _, c := range slices.Backward(b.changes) {
			if other := c.other(b.entry); !d.changes[c] {
				next := &branch{entry: other, From: b, Change: c, Repeat: d.entries[other]}
				d.changes[c], d.entries[other] = true, true
				b.branches = append(b.branches, next)
				queue = append(queue, next)
			}
		}
	}
	for _, b := range slices.Backward(queue) {
		b.size++
		slices.SortStableFunc(b.branches, func(x, y *branch) int { return x.size - y.size })
		if b.From != nil {
			b.From.size += b.size
		}
	}
	return queue[0]
}

func (l *lineage) place(b *branch, lane int) {
	b.lane, b.row = lane, len(l.Rows)
	l.Rows = append(l.Rows, b)
	l.Lanes = max(l.Lanes, lane+1)
	b.Lineage = l.Anchor
	fork := b.Y() + dotMargin
	for i, next := range b.branches {
		next.fork = fork
		carriesTrunk := i == len(b.branches)-1 && (i == 0 || next.size > 1)
		if carriesTrunk {
			l.place(next, lane)
		} else {
			l.place(next, lane+1)
		}
		fork = next.bend()
	}
}

// Width and Height are the size of the picture.
func (l lineage) Width() int  { return l.Lanes * laneWidth }
func (l lineage) Height() int { return len(l.Rows) * rowHeight }

// X and Y are the centre of the record's dot.
func (b *branch) X() int { return b.lane*laneWidth + laneWidth/2 }
func (b *branch) Y() int { return b.row*rowHeight + rowHeight/2 }

const bendRadius = 10

// bend is the height at which a stroke turns off the trunk.
func (b *branch) bend() int { return b.Y() - bendRadius }

// Stroke is the path to the dot: straight down the trunk, or down and off it.
func (b *branch) Stroke() string {
	start := fmt.Sprintf("M%d %d", b.From.X(), b.fork)
	if b.From.lane == b.lane {
		return fmt.Sprintf("%sV%d", start, b.Y()-dotMargin)
	}
	return fmt.Sprintf("%sV%dq0 %d %[3]d %[3]dH%d", start, b.bend(), bendRadius, b.X()-dotMargin)
}

// IsOlder reports whether the record above changes this one, and not the other way round.
func (b *branch) IsOlder() bool { return b.Change.older == b.entry }

// Words says how the record stands to the one above: "replaced by".
func (b *branch) Words() string { return b.Change.labelFor(b.entry) }

// Aside says what the stroke and its words do not.
func (b *branch) Aside() string {
	isPlain := b.Group() == inForce || (b.From != nil && b.IsOlder() && b.Standing == records.Superseded)
	switch {
	case b.Repeat:
		return "shown again"
	case isPlain:
		return ""
	}
	return b.Badge()
}
