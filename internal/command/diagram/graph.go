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
	found := []*records.Record{centre}
	for i := 0; i < len(found) && (depth == 0 || distance[found[i]] < depth); i++ {
		for _, e := range slices.Concat(found[i].Edges, found[i].Incoming) {
			for _, other := range []*records.Record{e.From, e.To} {
				if _, seen := distance[other]; other != nil && !seen {
					distance[other], found = distance[found[i]]+1, append(found, other)
				}
			}
		}
	}
	return records.Sorted(found)
}

// New returns the graph of some records. The focus may be nil.
func New(list []*records.Record, focus *records.Record) Graph {
	g := Graph{Nodes: []Node{}, Edges: []Edge{}}
	keys, taken := map[*records.Record]string{}, map[string]bool{}
	for _, r := range list {
		key := r.ID
		for n := 2; taken[key]; n++ {
			key = fmt.Sprintf("%s (%d)", r.ID, n)
		}
		keys[r], taken[key] = key, true
		g.Nodes = append(g.Nodes, Node{Key: key, Brief: view.BriefOf(r), Log: r.Log.Dir, Focus: r == focus})
	}
	index := map[Edge]int{}
	for _, r := range list {
		for _, e := range r.Edges {
			to := keys[e.To]
			if e.Dangling() {
				id := "ADR-" + e.Number
				if to = id + " (missing)"; !taken[to] {
					taken[to], g.Nodes = true, append(g.Nodes, Node{Key: to, Brief: view.Brief{ID: id, Number: e.Number}, Log: r.Log.Dir, Missing: true})
				}
			}
			if to == "" {
				continue
			}
			edge := forward(keys[r], to, e)
			if _, drawn := index[edge]; !drawn {
				index[edge], g.Edges = len(g.Edges), append(g.Edges, edge)
			}
			if edge.Field == records.Supersedes && e.Partial {
				g.Edges[index[edge]].Partial = true // whichever side says so
			}
		}
	}
	// A back-link that names no section only mirrors the edge that does.
	mirrored := map[Edge]bool{}
	for _, e := range g.Edges {
		if e.Section != "" {
			mirrored[Edge{From: e.From, To: e.To, Field: e.Field}] = true
		}
	}
	g.Edges = slices.DeleteFunc(g.Edges, func(e Edge) bool { return e.Section == "" && mirrored[Edge{From: e.From, To: e.To, Field: e.Field}] })
	return g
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
