package diagram

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// A CodeGraph is some parts of the code, and the imports between them.
type CodeGraph struct {
	Nodes []CodeNode `json:"nodes"`
	Edges []CodeEdge `json:"edges"`
}

// A CodeNode is one match of a place.
type CodeNode struct {
	Key   string `json:"key"` // its path
	Files int    `json:"files"`
}

// A CodeEdge is all the imports that lead from one part to another.
type CodeEdge struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Imports int    `json:"imports"` // statements
	Breaks  []Line `json:"breaks"`
}

// A Line is a constraint in force.
type Line struct {
	Record string `json:"record"` // its id
	Text   string `json:"text"`
}

// Code returns the imports between the matches of some places, which start at the root. As a constraint does,
// it leaves out tests and vendored code. The notes say what could not be read.
func Code(ctx context.Context, snap *snapshot.Snapshot, places []string) (g CodeGraph, notes []string, err error) {
	files, parts, err := divide(snap, places)
	if err != nil {
		return g, nil, err
	}
	graph := snap.Imports()
	if err := graph.Load(ctx, files); err != nil {
		return g, nil, err
	}
	broken, err := brokenLines(ctx, snap)
	if err != nil {
		return g, nil, err
	}

	b := codeBuilder{files: map[string]int{}, edges: map[partPair]*CodeEdge{}, counted: map[countedImport]bool{}}
	for _, file := range files {
		from := parts.OfFile(file).Path
		b.files[from]++
		node := graph.Of(file)
		if node.Fault != "" {
			notes = append(notes, fmt.Sprintf("%s: some imports may be missing: %s", node.FaultPos, node.Fault))
		}
		for _, e := range node.Edges {
			if to := parts.OfTarget(e).Path; to != "" && to != from && !e.InTest {
				b.add(from, to, e, broken[e])
			}
		}
	}
	return b.graph(), notes, nil
}

// divide returns the source files of some places, sorted, and what tells which match holds each.
func divide(snap *snapshot.Snapshot, places []string) ([]string, verify.Parts, error) {
	c := &constraint.Constraint{Verb: constraint.Forbid, Kind: constraint.Cycles, Source: &snap.Repo().Source}
	for _, text := range places {
		place, err := constraint.NewPlace(".", text)
		if err != nil {
			return nil, verify.Parts{}, err
		}
		if len(place.Files(snap.Files())) == 0 {
			return nil, verify.Parts{}, fmt.Errorf("%s matches no file", text)
		}
		c.In = append(c.In, place)
	}
	files := slices.DeleteFunc(slices.Clone(snap.Files()), func(file string) bool {
		return !c.Reads(file) || !c.Applies(constraint.PathOf(file, snap.Source().Has))
	})
	if len(files) == 0 {
		return nil, verify.Parts{}, fmt.Errorf("%s has no code whose imports adrvet reads", strings.Join(places, " "))
	}
	return files, verify.NewParts(snap.Imports(), c.In), nil
}

// brokenLines returns the lines in force that each import breaks, whether or not that is waived.
func brokenLines(ctx context.Context, snap *snapshot.Snapshot) (map[*imports.Edge][]Line, error) {
	if !snap.MayHaveConstraints() {
		return nil, nil
	}
	isOther := func(c *constraint.Constraint) bool { return !c.IsAboutImports() || !c.Bans() }
	lines := slices.DeleteFunc(slices.Clone(snap.Constraints().InForce()), isOther)
	results, err := verify.Check(ctx, snap, lines, verify.Options{})
	broken := map[*imports.Edge][]Line{}
	for _, r := range results {
		for _, e := range r.Offending {
			broken[e] = append(broken[e], Line{Record: r.Constraint.Record.ID, Text: r.Constraint.Text})
		}
	}
	return broken, err
}

type codeBuilder struct {
	files   map[string]int // by part
	edges   map[partPair]*CodeEdge
	counted map[countedImport]bool
}

type partPair struct{ from, to string }

type countedImport struct {
	imports.Statement
	to string
}

func (b *codeBuilder) add(from, to string, e *imports.Edge, breaks []Line) {
	pair := partPair{from: from, to: to}
	edge := b.edges[pair]
	if edge == nil {
		edge = &CodeEdge{From: from, To: to, Breaks: []Line{}}
		b.edges[pair] = edge
	}
	if _, isNode := b.files[to]; !isNode {
		b.files[to] = 0 // it may have only what is generated
	}
	if key := (countedImport{e.Statement, to}); !b.counted[key] && !e.Indirect {
		b.counted[key] = true
		edge.Imports++
	}
	for _, line := range breaks {
		if !slices.Contains(edge.Breaks, line) {
			edge.Breaks = append(edge.Breaks, line)
		}
	}
}

func (b *codeBuilder) graph() CodeGraph {
	g := CodeGraph{Edges: []CodeEdge{}}
	for _, part := range slices.Sorted(maps.Keys(b.files)) {
		g.Nodes = append(g.Nodes, CodeNode{Key: part, Files: b.files[part]})
	}
	for _, edge := range b.edges {
		edge.Imports = max(edge.Imports, 1)
		g.Edges = append(g.Edges, *edge)
	}
	slices.SortFunc(g.Edges, func(a, b CodeEdge) int {
		return cmp.Or(strings.Compare(a.From, b.From), strings.Compare(a.To, b.To))
	})
	return g
}
