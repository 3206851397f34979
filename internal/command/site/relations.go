package site

// This file says how the records stand to each other.

import (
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

// A changer is a record that replaces or amends another.
type changer struct {
	by    *entry
	whole bool
}

// A pair is two records, of which the newer changes the older.
type pair struct{ older, newer *entry }

// addRelations lists each relation on both of its sides, whichever side states it.
func (s *site) addRelations() {
	isWhole := map[pair]bool{}
	var pairs []pair
	for _, e := range s.Entries {
		for _, heir := range e.InForce {
			e.Current = append(e.Current, s.entryOf[heir.Record()])
		}
		for _, edge := range e.Edges {
			if edge.Record == nil || edge.Record.Record() == e.Record() {
				continue
			}
			other := s.entryOf[edge.Record.Record()]
			p, isChange := pairOf(e, edge.Field, other)
			if !isChange {
				forward, backward := labelsOf(edge.Field)
				e.relate(forward, other)
				other.relate(backward, e)
				continue
			}
			if _, seen := isWhole[p]; !seen {
				pairs = append(pairs, p)
			}
			isWhole[p] = isWhole[p] || p.isReplacement(edge)
		}
	}
	for _, p := range pairs {
		c := changer{by: p.newer, whole: isWhole[p]}
		p.older.changers = append(p.older.changers, c)
		forward, backward := c.labels()
		p.newer.relate(forward, p.older)
		p.older.relate(backward, p.newer)
	}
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

// labels words a change from the newer record's side, and from the older's.
func (c changer) labels() (forward, backward string) {
	tookEffect := !slices.Contains([]records.Status{records.Proposed, records.Rejected, records.Abandoned}, c.by.Standing)
	switch {
	case tookEffect && c.whole:
		return "replaces", "replaced by"
	case tookEffect:
		return "amends", "amended by"
	case c.whole:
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
		e.Relations[i].Entries = append(list, other)
	}
}

// Amenders returns the records in force that change a part of this one.
func (e *entry) Amenders() (list []*entry) {
	for _, c := range e.changers {
		if !c.whole && c.by.Record().InForce() {
			list = append(list, c.by)
		}
	}
	return list
}
