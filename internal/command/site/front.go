package site

// This file gathers the front page.

import (
	"cmp"
	"maps"
	"slices"
)

// A front is the front page.
type front struct {
	Newest   []*entry // every record
	Counts   map[string]int
	Broken   []*entry
	Proposed shortlist[*entry]
	Lately   shortlist[*entry]

	Badges, Tags []string // what can be filtered by
}

func (s *site) front() front {
	const few = 5
	f := front{Newest: slices.Clone(s.Entries), Counts: map[string]int{}}
	slices.Reverse(f.Newest)

	var undecided, dated []*entry
	badges, tags := map[string]bool{}, map[string]bool{}
	for _, e := range f.Newest {
		f.Counts[e.Group()]++
		badges[e.Badge()] = true
		for _, tag := range e.Tags {
			tags[tag] = true
		}
		if e.Breaches() > 0 {
			f.Broken = append(f.Broken, e)
		}
		if e.Group() == proposed {
			undecided = append(undecided, e)
		}
		if e.Changed != "" {
			dated = append(dated, e)
		}
	}
	slices.SortStableFunc(dated, func(a, b *entry) int { return cmp.Compare(b.Changed, a.Changed) })
	f.Proposed, f.Lately = firstOf(few, undecided), firstOf(few, dated)

	delete(badges, proposed) // it is also a group
	f.Badges, f.Tags = slices.Sorted(maps.Keys(badges)), slices.Sorted(maps.Keys(tags))
	return f
}
