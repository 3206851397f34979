package view

import (
	"strings"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// A Ground is one thing that a record in a basis chain rests on.
type Ground struct {
	Of     string `json:"of"`
	Source string `json:"source"` // a basis source, or decided_by
	Text   string `json:"text"`
	Record *Brief `json:"record,omitempty"` // where the chain goes on
}

// basisChain returns the grounds of a record, then those of each record that it
// rests on. Each comes once, so a loop ends and a long chain stays flat.
func basisChain(start *records.Record) []Ground {
	chain := []Ground{}
	seen := map[*records.Record]bool{start: true}
	for queue := []*records.Record{start}; len(queue) > 0; queue = queue[1:] {
		for _, g := range grounds(queue[0]) {
			if chain = append(chain, g); g.Record != nil && !seen[g.Record.record] {
				seen[g.Record.record], queue = true, append(queue, g.Record.record)
			}
		}
	}
	return chain
}

func grounds(r *records.Record) (all []Ground) {
	if !r.Typed() {
		return nil
	}
	edges := r.Out(records.Basis, records.DecidedBy)
	add := func(source string, v *node.Value, detail string) {
		before := len(all)
		for _, e := range edges {
			if e.Pos == v.Pos && e.To != nil {
				all = append(all, Ground{r.ID, source, v.String(), new(BriefOf(e.To))})
			}
		}
		if len(all) == before {
			all = append(all, Ground{r.ID, source, OneLine(strings.Join(lines(v), " ") + detail), nil})
		}
	}
	for _, entry := range r.Front.Get(records.Basis).Each() {
		for _, f := range entry.Fields {
			if r.Log.Config.BasisSources.Has(f.Key) {
				for _, v := range f.Value.Each() {
					add(f.Key, v, exchange(entry))
				}
			}
		}
	}
	for _, v := range r.Front.Get(records.DecidedBy).Each() {
		add(records.DecidedBy, v, "")
	}
	return all
}

// exchange words what an operator said, and where.
func exchange(entry *node.Value) (text string) {
	for _, part := range [][3]string{{"level", " (", ")"}, {"said", `: "`, `"`}, {"via", " via ", ""}} {
		if value := entry.Get(part[0]).String(); value != "" {
			text += part[1] + value + part[2]
		}
	}
	return text
}

func groundRows(chain []Ground) (rows [][]string) {
	for _, g := range chain {
		text := g.Text
		if b := g.Record; b != nil {
			if text = b.ID + " (" + b.state() + ") " + OneLine(b.Title); !b.record.Typed() {
				text += "; adr/v0, so the chain ends"
			}
		}
		rows = append(rows, []string{g.Of, g.Source, text})
	}
	return rows
}
