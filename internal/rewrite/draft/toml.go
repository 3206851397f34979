package draft

import (
	"strings"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// tomlRecord writes a record with the tables of the last one, as govctl keeps them.
func (d *Draft) tomlRecord(t title) string {
	model := d.model()
	var out strings.Builder
	if text := model.File.Text; strings.HasPrefix(text, "#:") { // "#:schema adr.json"
		out.WriteString(text[:source.LineEnd(text, 0)] + "\n")
	}
	body := d.Body // goes in the first field of prose
	blockField := d.blockField(model, t)
	for _, table := range tomlTables(model) {
		if table.Key != "" {
			out.WriteString("\n[" + edit.TOMLKey(table.Key) + "]\n")
		}
		for _, f := range table.Value.Fields {
			derived := d.derivedValue(f.Key, t, false)
			var quoted string
			switch {
			case f.Key == "status":
				quoted = edit.Quote(d.status())
			case derived != nil:
				quoted = edit.Quote(derived.Text)
			case !d.isProse(f, t):
				continue
			case body != "":
				quoted = edit.Quote(body)
				body = ""
			default:
				quoted = `"` + sectionPrompt(f.Key) + `"` // Quote would escape the prompt's mark
			}
			if len(d.Governs) > 0 && f.Value == blockField {
				quoted = d.withTOMLBlock(quoted)
			}
			out.WriteString(edit.TOMLKey(f.Key) + " = " + quoted + "\n")
		}
	}
	if len(d.Governs) > 0 && blockField == nil {
		out.WriteString("constraints = " + d.withTOMLBlock(`""`) + "\n")
	}
	return strings.TrimPrefix(out.String(), "\n")
}

// tomlTables returns a record's tables. The top level comes first, and has no name.
func tomlTables(r *records.Record) []node.Field {
	if !r.Front.Is(node.Map) {
		return nil
	}
	tables := []node.Field{{Value: r.Front}}
	for _, f := range r.Front.Fields {
		if f.Value.Is(node.Map) {
			tables = append(tables, f)
		}
	}
	return tables
}

// isProse reports whether a field holds sentences that the author writes.
func (d *Draft) isProse(f node.Field, t title) bool {
	isGiven := f.Key == "status" || isRelation(f.Key) || d.derivedValue(f.Key, t, false) != nil
	return !isGiven && f.Value.Is(node.Scalar) && strings.Contains(f.Value.Text, " ")
}

// blockField returns the model's value for the field that takes a block of constraints, since a
// schema may refuse a new key. That is the decision, or else the last field of prose, or else nil.
func (d *Draft) blockField(model *records.Record, t title) *node.Value {
	var last *node.Value
	for _, table := range tomlTables(model) {
		for _, f := range table.Value.Fields {
			if !d.isProse(f, t) {
				continue
			}
			if f.Key == "decision" {
				return f.Value
			}
			last = f.Value
		}
	}
	return last
}
