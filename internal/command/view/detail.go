package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// A Detail is everything that the repository says about one record.
type Detail struct {
	Row
	Fields   Value    `json:"fields"`
	Summary  string   `json:"summary"`
	InForce  []Brief  `json:"in_force"` // the end of its chain of successors
	CutBy    []string `json:"cut_by"`
	Family   []Brief  `json:"family"`
	Edges    []Edge   `json:"edges"`
	Incoming []Edge   `json:"incoming"`
	Basis    []Ground `json:"basis_chain"`
	CitedBy  []Place  `json:"cited_by"`
}

// An Edge is a reference from one record to another.
type Edge struct {
	Field   string `json:"field"`
	Text    string `json:"text"` // as written
	Section string `json:"section,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	Record  *Brief `json:"record"` // at the other end; nil if there is none
}

// A Place is where a citation stands.
type Place struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"` // the id that it gives
}

func placeOf(c cite.Citation) Place {
	pos := c.Pos()
	return Place{pos.Filename, pos.Line, pos.Column, c.Text}
}

// DetailOf describes a record, and finds its citations in the files.
func DetailOf(r *records.Record, files []*cite.File) Detail {
	d := Detail{
		Row: rowOf(r), Fields: Value{fieldsOf(r)}, InForce: []Brief{}, CutBy: records.IDs(r.Cuts()), Family: []Brief{},
		Edges: []Edge{}, Incoming: []Edge{}, Basis: basisChain(r), CitedBy: []Place{},
	}
	if summary := r.Summary(); summary != nil {
		d.Summary = strings.TrimSpace(r.File.Text[min(summary.Body, summary.End):summary.End])
	}
	for _, heir := range r.Heirs() {
		if heir.Standing() != records.Proposed {
			d.InForce = append(d.InForce, BriefOf(heir))
		}
	}
	for _, member := range r.Log.Lookup(records.Ref{Owner: r.Owner, Series: r.Series, Number: fmt.Sprint(r.Family())}) {
		if member.Number != r.Number {
			d.Family = append(d.Family, BriefOf(member))
		}
	}
	for _, e := range r.Edges {
		d.Edges = withEdge(d.Edges, e, e.To)
	}
	for _, e := range r.Incoming {
		d.Incoming = withEdge(d.Incoming, e, e.From)
	}
	for _, f := range files {
		for _, c := range f.Citations {
			if slices.Contains(c.Records, r) {
				d.CitedBy = append(d.CitedBy, placeOf(c))
			}
		}
	}
	return d
}

// withEdge adds an edge, unless the record has only said it again.
func withEdge(edges []Edge, e *records.Edge, other *records.Record) []Edge {
	edge := Edge{Field: e.Field, Text: e.Text, Section: e.Section, Partial: e.Partial}
	if other != nil {
		edge.Record = new(BriefOf(other))
	}
	if other != nil && slices.ContainsFunc(edges, func(old Edge) bool {
		return old.Record != nil && old.Record.record == other && old.Field == e.Field && old.Section == e.Section
	}) {
		return edges
	}
	return append(edges, edge)
}

// fieldsOf gathers a record's fields in one map. One that is given twice becomes a list.
func fieldsOf(r *records.Record) *node.Value {
	all := &node.Value{Kind: node.Map}
	index := map[string]int{}
	for _, f := range r.Fields {
		if f.Value.Is(node.Map) && len(f.Value.Fields) > 0 && r.Get(f.Value.Fields[0].Key) == f.Value.Fields[0].Value {
			continue // a TOML table whose keys are fields themselves
		}
		key := cmp.Or(f.Key, f.Name)
		if i, repeated := index[key]; repeated {
			all.Fields[i].Value = &node.Value{Kind: node.List, Items: slices.Concat(all.Fields[i].Value.Each(), f.Value.Each())}
		} else {
			index[key], all.Fields = len(all.Fields), append(all.Fields, node.Field{Key: key, Value: f.Value})
		}
	}
	return all
}

// Write writes the record's fields, then each section that has something in it.
func (d Detail) Write(p *Page) {
	p.Linef("%s  %s", d.ID, OneLine(d.Title))
	p.Linef("%s: %s", p.path(d.Path), strings.Join(d.derived(), "; "))
	var fields [][]string
	for _, f := range d.Fields.node.Fields {
		fields = append(fields, hanging([]string{f.Key}, lines(f.Value))...)
	}
	p.section("Fields", fields)
	if d.Summary != "" {
		p.section("Summary", hanging(nil, textLines(d.Summary)))
	}
	p.section("In force in its place", briefs(d.InForce))
	p.section("Family", briefs(d.Family))
	p.section("Edges from it", edgeRows(d.Edges, false))
	p.section("Edges to it", edgeRows(d.Incoming, true))
	p.section("Basis chain", groundRows(d.Basis))
	if len(d.CitedBy) == 0 {
		p.gap()
		p.Linef("Not cited outside the log")
		return
	}
	cited := p.places(d.CitedBy)
	p.section(fmt.Sprintf("Cited %s in %s", suggest.Count(len(d.CitedBy), "time"), suggest.Count(len(cited), "file")), hanging(nil, cited))
}

func (d Detail) derived() []string {
	facts := []string{d.state()}
	if d.State != "" {
		facts = append(facts, d.State)
	}
	if len(d.CutBy) > 0 {
		facts = append(facts, "its capability is cut by "+suggest.Join(d.CutBy, "and"))
	}
	return facts
}

// hanging makes a row of each line, with the leading cells on the first alone.
func hanging(lead, lines []string) [][]string {
	if len(lines) == 0 {
		lines = []string{""}
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i], lead = append(slices.Clone(lead), line), make([]string, len(lead))
	}
	return rows
}

func briefs(list []Brief) (rows [][]string) {
	for _, b := range list {
		rows = append(rows, b.cells())
	}
	return rows
}

func edgeRows(edges []Edge, incoming bool) (rows [][]string) {
	for _, e := range edges {
		if e.Record == nil {
			rows = append(rows, []string{e.Field, Clip(OneLine(e.Text), 60), "no such record here"})
			continue
		}
		other, part := e.Record.cells(), ""
		if e.Section != "" {
			part = "#" + OneLine(e.Section)
		} else if e.Partial && (e.Field == records.Supersedes || e.Field == records.SupersededBy) {
			part = " (in part)"
		}
		if incoming {
			rows = append(rows, []string{other[0], e.Field + part, other[1], other[2]})
		} else {
			rows = append(rows, []string{e.Field, other[0] + part, other[1], other[2]})
		}
	}
	return rows
}

// places folds the citations in each file to one line: "api/auth.go:2, 40".
func (p *Page) places(all []Place) (lines []string) {
	for i, place := range all {
		if i == 0 || all[i-1].Path != place.Path {
			lines = append(lines, fmt.Sprintf("%s:%d", p.path(place.Path), place.Line))
		} else if all[i-1].Line != place.Line {
			lines[len(lines)-1] += fmt.Sprintf(", %d", place.Line)
		}
	}
	return lines
}
