package site

// This file gathers the front page.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// A front is the front page.
type front struct {
	Newest   []*entry // every record, log by log
	Counts   map[string]int
	Verdicts map[string]int // of the records with lines that bind
	Broken   shortlist[*entry]
	Proposed shortlist[*entry]
	Lately   shortlist[*entry]

	Badges, Tags []string // what can be filtered by
}

func (s *site) front() front {
	const few = 5
	f := front{Newest: slices.Clone(s.Entries), Counts: map[string]int{}, Verdicts: map[string]int{}}
	rank := map[string]int{}
	for i, dir := range s.Logs {
		rank[dir] = i
	}
	slices.Reverse(f.Newest)
	slices.SortStableFunc(f.Newest, func(a, b *entry) int { return rank[a.Log] - rank[b.Log] })

	var undecided, dated []*entry
	badges, tags := map[string]bool{}, map[string]bool{}
	for _, e := range f.Newest {
		f.Counts[e.Group()]++
		badges[e.Badge()] = true
		for _, tag := range e.Tags {
			tags[tag] = true
		}
		if e.Verdict.Word != "" {
			f.Verdicts[e.Verdict.Word]++
		}
		if e.Group() == proposed {
			undecided = append(undecided, e)
		}
		if e.Changed != "" {
			dated = append(dated, e)
		}
	}
	slices.SortStableFunc(dated, func(a, b *entry) int { return cmp.Compare(b.Changed, a.Changed) })
	f.Broken = firstOf(few, s.broken())
	f.Proposed, f.Lately = firstOf(few, undecided), firstOf(few, dated)

	delete(badges, proposed) // it is also a group
	f.Badges, f.Tags = slices.Sorted(maps.Keys(badges)), slices.Sorted(maps.Keys(tags))
	return f
}

// broken returns the records that the code breaks, the worst first.
func (s *site) broken() []*entry {
	list := slices.DeleteFunc(slices.Clone(s.Entries), func(e *entry) bool { return e.Verdict != broken })
	slices.SortStableFunc(list, func(a, b *entry) int { return b.Breaches() - a.Breaches() })
	return list
}

// Keeping says how far the code is known to keep the records, so that "0 broken" is not taken for more than it is.
func (f front) Keeping() string {
	var parts []string
	total := 0
	for _, v := range []verdict{kept, broken, excused, unchecked} {
		if n := f.Verdicts[v.Word]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", v.Word))
			total += n
		}
	}
	if total == 0 {
		return "No constraint is in force, so the code is not yet held to these records."
	}
	return fmt.Sprintf("The code is held to the constraints of %s: %s.",
		suggest.Count(total, "record"), suggest.Join(parts, "and"))
}
