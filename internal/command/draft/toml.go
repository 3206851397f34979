package draft

import (
	"strings"

	"github.com/adrvet/adrvet/internal/command/edit"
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
	tables := []node.Field{{Value: model.Front}} // the top level has no name
	if model.Front != nil {
		tables = append(tables, model.Front.Fields...)
	}
	body := d.Body // goes in the first field of prose
	for _, table := range tables {
		if !table.Value.Is(node.Map) {
			continue
		}
		if table.Key != "" {
			out.WriteString("\n[" + edit.TOMLKey(table.Key) + "]\n")
		}
		for _, f := range table.Value.Fields {
			derived := d.derivedValue(f.Key, t, false)
			isProse := f.Value.Is(node.Scalar) && !isRelation(f.Key) && strings.Contains(f.Value.Text, " ")
			var quoted string
			switch {
			case f.Key == "status":
				quoted = edit.Quote(d.status())
			case derived != nil:
				quoted = edit.Quote(derived.Text)
			case !isProse:
				continue
			case body != "":
				quoted = edit.Quote(body)
				body = ""
			default:
				quoted = `"` + sectionPrompt(f.Key) + `"` // Quote would escape the prompt's mark
			}
			out.WriteString(edit.TOMLKey(f.Key) + " = " + quoted + "\n")
		}
	}
	return strings.TrimPrefix(out.String(), "\n")
}
