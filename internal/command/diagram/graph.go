// Package diagram draws records and their edges, for Mermaid and Graphviz.
package diagram

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// A Graph is some records and every edge between them.
type Graph struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
}

// A Node is a record, or one that an edge names and that does not exist.
type Node struct {
	Key string `json:"key"` // unique, where ids are not
	view.Brief
	Log     string `json:"log"`
	Missing bool   `json:"missing,omitempty"`
	Focus   bool   `json:"focus,omitempty"`
}

// An Edge points from a record to the one that it builds on or replaces.
type Edge struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Field   string `json:"field"`
	Section string `json:"section,omitempty"`
	Partial bool   `json:"partial,omitempty"`
}

// Around returns the records within depth edges of one, in either direction. A depth of 0 has no limit.
func Around(centre *records.Record, depth int) []*records.Record {
	distance := map[*records.Record]int{centre: 0}
	found := []*records.Record{centre} // nearest first, and also the queue
	related := relatives(centre.Log)
	for i := 0; i < len(found); i++ {
		r := found[i]
		if depth != 0 && distance[r] >= depth {
			break
		}
		neighbours := related[r]
		for _, e := range slices.Concat(r.Edges, r.Incoming) {
			neighbours = append(neighbours, e.From, e.To)
		}
		for _, other := range neighbours {
			if _, seen := distance[other]; other != nil && !seen {
				distance[other] = distance[r] + 1
				found = append(found, other)
			}
		}
	}
	return records.Sorted(found)
}

// New returns the graph of some records. The focus may be nil.
func New(list []*records.Record, focus *records.Record) Graph {
	b := builder{
		Graph:     Graph{Nodes: []Node{}, Edges: []Edge{}},
		keys:      map[*records.Record]string{},
		taken:     map[string]bool{},
		edgeIndex: map[Edge]int{},
	}
	for _, r := range list {
		b.addRecord(r, r == focus)
	}
	for _, r := range list {
		for _, e := range r.Edges {
			b.addEdge(r, e)
		}
	}
	b.Edges = withoutMirrors(b.Edges)
	b.addRelated(list)
	return b.Graph
}

// A builder adds each node and edge to a graph once.
type builder struct {
	Graph
	keys      map[*records.Record]string
	taken     map[string]bool // the keys in use
	edgeIndex map[Edge]int    // where each edge is in Edges
}

func (b *builder) addNode(n Node) {
	b.taken[n.Key] = true
	b.Nodes = append(b.Nodes, n)
}

// addRecord gives a second record with the same id a key such as "ADR-7 (2)".
func (b *builder) addRecord(r *records.Record, isFocus bool) {
	key := r.ID
	for n := 2; b.taken[key]; n++ {
		key = fmt.Sprintf("%s (%d)", r.ID, n)
	}
	b.keys[r] = key
	b.addNode(Node{Key: key, Brief: view.BriefOf(r), Log: r.Log.Dir, Focus: isFocus})
}

// addMissing returns the key of the node for a number that no record has.
func (b *builder) addMissing(number string, log *records.Log) string {
	id := "ADR-" + number
	key := id + " (missing)"
	if !b.taken[key] {
		b.addNode(Node{Key: key, Brief: view.Brief{ID: id, Number: number}, Log: log.Dir, Missing: true})
	}
	return key
}

func (b *builder) addEdge(from *records.Record, e *records.Edge) {
	to := b.keys[e.To]
	if e.Dangling() {
		to = b.addMissing(e.Number, from.Log)
	}
	if to == "" {
		return // its other end is not drawn
	}
	edge := forward(b.keys[from], to, e)
	i, drawn := b.edgeIndex[edge]
	if !drawn {
		i = len(b.Edges)
		b.edgeIndex[edge] = i
		b.Edges = append(b.Edges, edge)
	}
	if edge.Field == records.Supersedes && e.Partial {
		b.Edges[i].Partial = true // whichever side says so
	}
}

// withoutMirrors drops an edge that only repeats one with a section,
// as "amended_by: ADR-9" does for ADR-9's "amends: ADR-3#Scope".
func withoutMirrors(edges []Edge) []Edge {
	relation := func(e Edge) Edge { return Edge{From: e.From, To: e.To, Field: e.Field} }
	hasSection := map[Edge]bool{}
	for _, e := range edges {
		if e.Section != "" {
			hasSection[relation(e)] = true
		}
	}
	return slices.DeleteFunc(edges, func(e Edge) bool { return e.Section == "" && hasSection[relation(e)] })
}

// forward turns a back-link round, so that a relation written on both sides is one edge.
func forward(from, to string, e *records.Edge) Edge {
	switch e.Field {
	case records.SupersededBy:
		return Edge{From: to, To: from, Field: records.Supersedes, Section: e.Section}
	case records.AmendedBy:
		return Edge{From: to, To: from, Field: records.Amends, Section: e.Section}
	}
	return Edge{From: from, To: to, Field: cmp.Or(e.Source, e.Field), Section: e.Section}
}
