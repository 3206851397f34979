package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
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
	Decision string   `json:"decision"` // the first paragraph of its summary, or else of its decision
	InForce  []Brief  `json:"in_force"` // the end of its chain of successors
	CutBy    []string `json:"cut_by"`
	Family   []Brief  `json:"family"`
	Edges    []Edge   `json:"edges"`
	Incoming []Edge   `json:"incoming"`
	Basis    []Ground `json:"basis_chain"`
	CitedBy  []Place  `json:"cited_by"`
	Text     string   `json:"text,omitempty"` // of an upstream's record, which is in no file here

	Constraints []Constraint `json:"constraints"` // left to the caller, since checking them reads the code
}

// An Edge is a reference from one record to another.
type Edge struct {
	Field   string `json:"field"`
	Text    string `json:"text"` // as written
	Section string `json:"section,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	Record  *Brief `json:"record"` // at the other end; nil if there is none
}

// DetailOf describes a record, and finds its citations in the files.
func DetailOf(r *records.Record, files []*cite.File) Detail {
	d := detailOf(r, placesByRecord(files)[r])
	d.Basis = basisChain(r)
	return d
}

// DetailsOf is [DetailOf] for many records, without their basis chains, which would repeat each other.
func DetailsOf(list []*records.Record, files []*cite.File) []Detail {
	citing := placesByRecord(files)
	details := make([]Detail, len(list))
	for i, r := range list {
		details[i] = detailOf(r, citing[r])
	}
	return details
}

func detailOf(r *records.Record, citedBy []Place) Detail {
	d := Detail{
		Row:      rowOf(r),
		Fields:   Value{node: fieldsOf(r)},
		Decision: gist(r),
		InForce:  []Brief{},
		CutBy:    records.IDs(r.Cuts()),
		Family:   familyOf(r),
		Edges:    []Edge{},
		Incoming: []Edge{},
		CitedBy:  nonNil(citedBy),
	}
	if r.Log.Upstream != "" {
		d.Text = r.File.Text[r.Body.Start:r.Body.End]
	}
	d.Citations = len(d.CitedBy)
	if summary := r.Summary(); summary != nil {
		d.Summary = strings.TrimSpace(r.File.Text[min(summary.Body, summary.End):summary.End])
	}
	for _, heir := range r.Heirs() {
		if heir.Standing() != records.Proposed {
			d.InForce = append(d.InForce, BriefOf(heir))
		}
	}
	for _, e := range r.Edges {
		d.Edges = appendEdge(d.Edges, e, e.To)
	}
	for _, e := range r.Incoming {
		d.Incoming = appendEdge(d.Incoming, e, e.From)
	}
	return d
}

// familyOf returns the other records with the same whole number, as ADR-7.1 and ADR-7.2 are to ADR-7.
func familyOf(r *records.Record) []Brief {
	family := []Brief{}
	whole := records.Ref{Owner: r.Owner, Series: r.Series, Number: fmt.Sprint(r.Family())}
	for _, member := range r.Log.Lookup(whole) {
		if member.Number != r.Number {
			family = append(family, BriefOf(member))
		}
	}
	return family
}

// appendEdge adds an edge, unless the record has only said it again.
func appendEdge(edges []Edge, e *records.Edge, other *records.Record) []Edge {
	edge := Edge{Field: e.Field, Text: e.Text, Section: e.Section, Partial: e.Partial}
	if other == nil {
		return append(edges, edge)
	}
	isRepeat := slices.ContainsFunc(edges, func(old Edge) bool {
		sameRecord := old.Record != nil && old.Record.record == other
		return sameRecord && old.Field == e.Field && old.Section == e.Section
	})
	if isRepeat {
		return edges
	}
	edge.Record = new(BriefOf(other))
	return append(edges, edge)
}

// fieldsOf gathers a record's fields in one map. One that is given twice becomes a list.
func fieldsOf(r *records.Record) *node.Value {
	var fields []node.Field
	index := map[string]int{}
	for _, f := range r.Fields {
		if isTableOfFields(r, f.Value) {
			continue
		}
		key := cmp.Or(f.Key, f.Name)
		if i, repeated := index[key]; repeated {
			items := slices.Concat(fields[i].Value.Each(), f.Value.Each())
			fields[i].Value = &node.Value{Kind: node.List, Items: items}
			continue
		}
		index[key] = len(fields)
		fields = append(fields, node.Field{Key: key, Value: f.Value})
	}
	return &node.Value{Kind: node.Map, Fields: fields}
}

// A Field is a field's name, and its value laid out as text.
type Field struct {
	Name  string
	Lines []string
}

// FieldList returns the record's fields, in order.
func (d Detail) FieldList() (fields []Field) {
	for _, f := range d.Fields.node.Fields {
		fields = append(fields, Field{Name: f.Key, Lines: valueLines(f.Value)})
	}
	return fields
}

// isTableOfFields reports whether a value is a TOML table, such as [adr], whose keys are the record's own fields.
func isTableOfFields(r *records.Record, v *node.Value) bool {
	if !v.Is(node.Map) || len(v.Fields) == 0 {
		return false
	}
	first := v.Fields[0]
	return r.Get(first.Key) == first.Value
}

// Write writes the record's fields, then each section that has something in it.
func (d Detail) Write(p *Page) {
	p.Linef("%s  %s", d.ID, printable.OneLine(d.Title))
	p.Linef("%s: %s", p.path(d.Path), d.stateText())
	var fields [][]string
	for _, f := range d.FieldList() {
		fields = append(fields, labelledRows(f.Name, f.Lines)...)
	}
	p.section("Fields", fields)
	switch {
	case d.Text != "":
		p.section("Text", oneColumn(textLines(strings.TrimSpace(d.Text))))
	case d.Summary != "":
		p.section("Summary", oneColumn(textLines(d.Summary)))
	case d.Decision != "":
		p.section("Decision", [][]string{{d.Decision}})
	}
	p.section("Constraints", p.constraintRows(d.Constraints))
	p.section("In force in its place", briefRows(d.InForce))
	p.section("Family", briefRows(d.Family))
	p.section("Edges from it", edgeRows(d.Edges, false))
	p.section("Edges to it", edgeRows(d.Incoming, true))
	p.section("Basis chain", groundRows(d.Basis))
	if len(d.CitedBy) == 0 {
		p.gap()
		p.Linef("Not cited outside the log")
		return
	}
	files := p.placesByFile(d.CitedBy)
	title := fmt.Sprintf("Cited %s in %s", suggest.Count(len(d.CitedBy), "time"), suggest.Count(len(files), "file"))
	p.section(title, oneColumn(files))
}

// stateText says what the whole log makes of the record.
func (d Detail) stateText() string {
	facts := []string{d.standingText()}
	if d.State != "" {
		facts = append(facts, d.State)
	}
	if len(d.CutBy) > 0 {
		facts = append(facts, "its capability is cut by "+suggest.Join(d.CutBy, "and"))
	}
	return strings.Join(facts, "; ")
}

func briefRows(list []Brief) (rows [][]string) {
	for _, b := range list {
		rows = append(rows, b.cells())
	}
	return rows
}

// edgeRows words each edge in its own direction: "amends ADR-3", or "ADR-9 amends" if it is incoming.
func edgeRows(edges []Edge, incoming bool) (rows [][]string) {
	for _, e := range edges {
		switch other := e.Record; {
		case other == nil:
			rows = append(rows, []string{e.Field, Clip(printable.OneLine(e.Text), 60), "no such record here"})
		case incoming:
			rows = append(rows, []string{other.ID, e.Field + e.part(), other.standingText(), printable.OneLine(other.Title)})
		default:
			rows = append(rows, []string{e.Field, other.ID + e.part(), other.standingText(), printable.OneLine(other.Title)})
		}
	}
	return rows
}

// part says how much of a record the edge concerns, or nothing if it is the whole.
func (e Edge) part() string {
	isSupersession := e.Field == records.Supersedes || e.Field == records.SupersededBy
	switch {
	case e.Section != "":
		return "#" + printable.OneLine(e.Section)
	case e.Partial && isSupersession:
		return " (in part)"
	}
	return ""
}
