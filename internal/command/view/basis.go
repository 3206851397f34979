package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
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
			chain = append(chain, g)
			if g.Record != nil && !seen[g.Record.record] {
				seen[g.Record.record] = true
				queue = append(queue, g.Record.record)
			}
		}
	}
	return chain
}

// grounds returns what a record itself says that it rests on. Only adr/v1 has a way to say so.
func grounds(r *records.Record) []Ground {
	if !r.Typed() {
		return nil
	}
	var all []Ground
	for _, entry := range r.Front.Get(records.Basis).Each() {
		for _, f := range entry.Fields {
			if !r.Log.Config.BasisSources.Has(f.Key) {
				continue
			}
			for _, v := range f.Value.Each() {
				all = append(all, groundsIn(r, f.Key, v, operatorQuote(entry))...)
			}
		}
	}
	for _, v := range r.Front.Get(records.DecidedBy).Each() {
		all = append(all, groundsIn(r, records.DecidedBy, v, "")...)
	}
	return all
}

// groundsIn returns a ground for each record that a value names, or else one for its text and the quote.
func groundsIn(r *records.Record, source string, v *node.Value, quote string) []Ground {
	var named []Ground
	for _, e := range r.Out(records.Basis, records.DecidedBy) {
		if e.Pos == v.Pos && e.To != nil {
			named = append(named, Ground{Of: r.ID, Source: source, Text: v.String(), Record: new(BriefOf(e.To))})
		}
	}
	if len(named) > 0 {
		return named
	}
	text := printable.OneLine(strings.Join(valueLines(v), " ") + quote)
	return []Ground{{Of: r.ID, Source: source, Text: text}}
}

// operatorQuote returns what an operator said, and where: ` (directed): "ship it" via chat`.
func operatorQuote(entry *node.Value) string {
	text := ""
	if level := entry.Get("level").String(); level != "" {
		text += " (" + level + ")"
	}
	if said := entry.Get("said").String(); said != "" {
		text += `: "` + said + `"`
	}
	if via := entry.Get("via").String(); via != "" {
		text += " via " + via
	}
	return text
}

func groundRows(chain []Ground) (rows [][]string) {
	for _, g := range chain {
		text := g.Text
		if b := g.Record; b != nil {
			text = b.ID + " (" + b.standingText() + ") " + printable.OneLine(b.Title)
			if !b.record.Typed() {
				text += "; adr/v0, so the chain ends"
			}
		}
		rows = append(rows, []string{g.Of, g.Source, text})
	}
	return rows
}
