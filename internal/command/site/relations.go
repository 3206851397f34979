package site

// This file says how the records stand to each other.

import (
	"iter"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// A relation is the records that one stands to in one way, such as "replaces".
type relation struct {
	Label   string
	Entries []*entry
}

// A change is one record replacing or amending another.
type change struct {
	pair
	Whole bool // it replaces
}

// A pair is two records, of which the newer changes the older.
type pair struct{ older, newer *entry }

// addRelations lists each relation on both of its sides, whichever side states it.
func (s *site) addRelations() {
	s.addChanges()
	for _, e := range s.Entries {
		for _, heir := range e.InForce {
			e.Current = append(e.Current, s.entryOf[heir.Record()])
		}
		for edge, other := range s.edgesOf(e) {
			if _, isChange := pairOf(e, edge.Field, other); !isChange {
				forward, backward := labelsOf(edge.Field)
				e.relate(forward, other)
				other.relate(backward, e)
			}
		}
	}
}

// edgesOf yields each edge of a record that leads to another, with that other.
func (s *site) edgesOf(e *entry) iter.Seq2[view.Edge, *entry] {
	return func(yield func(view.Edge, *entry) bool) {
		for _, edge := range e.Edges {
			leadsOn := edge.Record != nil && edge.Record.Record() != e.Record()
			if leadsOn && !yield(edge, s.entryOf[edge.Record.Record()]) {
				return
			}
		}
	}
}

// addChanges makes one change of all that two records say of each other.
func (s *site) addChanges() {
	known := map[pair]*change{}
	for _, e := range s.Entries {
		for edge, other := range s.edgesOf(e) {
			p, isChange := pairOf(e, edge.Field, other)
			if !isChange {
				continue
			}
			if known[p] == nil {
				known[p] = &change{pair: p}
				e.changes = append(e.changes, known[p])
				other.changes = append(other.changes, known[p])
			}
			known[p].Whole = known[p].Whole || p.isReplacement(edge)
		}
	}
	for _, e := range s.Entries {
		for _, c := range e.changes {
			e.relate(c.labelFor(e), c.other(e))
		}
		e.Changes = slices.Clone(e.Relations)
	}
}

func (p pair) other(e *entry) *entry {
	if e == p.older {
		return p.newer
	}
	return p.older
}

func pairOf(from *entry, field string, to *entry) (p pair, isChange bool) {
	switch field {
	case records.Supersedes, records.Amends:
		return pair{older: to, newer: from}, true
	case records.SupersededBy, records.AmendedBy:
		return pair{older: from, newer: to}, true
	}
	return pair{}, false
}

// isReplacement reports whether an edge ends the older record. To replace only a part is to amend it.
func (p pair) isReplacement(edge view.Edge) bool {
	supersedes := edge.Field == records.Supersedes || edge.Field == records.SupersededBy
	bothStand := p.older.Record().InForce() && p.newer.Record().InForce()
	return supersedes && !edge.Partial && !bothStand
}

// labelFor words a change from one record's side.
func (c *change) labelFor(e *entry) string {
	forward, backward := c.labels()
	if e == c.newer {
		return forward
	}
	return backward
}

func (c *change) labels() (forward, backward string) {
	undecided := []records.Status{records.Proposed, records.Rejected, records.Abandoned}
	tookEffect := !slices.Contains(undecided, c.newer.Standing)
	switch {
	case tookEffect && c.Whole:
		return "replaces", "replaced by"
	case tookEffect:
		return "amends", "amended by"
	case c.Whole:
		return "would replace", "would be replaced by"
	}
	return "would amend", "would be amended by"
}

func labelsOf(field string) (forward, backward string) {
	switch field {
	case records.Extends:
		return "extends", "extended by"
	case records.Basis:
		return "rests on", "basis of"
	case records.DecidedBy:
		return "decided by", "decides"
	}
	words := strings.ReplaceAll(field, "_", " ")
	return words, "named under “" + words + "” by"
}

func (e *entry) relate(label string, other *entry) {
	i := slices.IndexFunc(e.Relations, func(r relation) bool { return r.Label == label })
	if i < 0 {
		i = len(e.Relations)
		e.Relations = append(e.Relations, relation{Label: label})
	}
	// One record's edges come together, so a repeat follows at once.
	if list := e.Relations[i].Entries; len(list) == 0 || list[len(list)-1] != other {
		e.Relations[i].Entries = append(e.Relations[i].Entries, other)
	}
}

// Amenders returns the records in force that change a part of this one.
func (e *entry) Amenders() (list []*entry) {
	for _, c := range e.changes {
		if c.older == e && !c.Whole && c.newer.Record().InForce() {
			list = append(list, c.newer)
		}
	}
	return list
}
