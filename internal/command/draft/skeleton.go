package draft

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// model returns the last record that has a status, or else the last, or else one as adr-tools writes them.
func (d *Draft) model() *records.Record {
	for _, r := range slices.Backward(d.peers) {
		if r.Field("status") != nil {
			return r
		}
	}
	if len(d.peers) > 0 {
		return d.peers[len(d.peers)-1]
	}
	return d.read("# 1. Title\n\nDate: today\n\n## Status\n\nProposed\n")
}

// usual reports whether something holds of most of the latest records.
func (d *Draft) usual(holds func(*records.Record) bool) bool {
	return 3*len(slices.DeleteFunc(slices.Clone(d.peers), holds)) < len(d.peers)
}

// skeleton writes a v0 record with the fields and sections that the latest records have in common.
func (d *Draft) skeleton(t title) string {
	model, level := d.model(), 1
	if d.shared != nil {
		level = d.shared.Headings()[0].Level
	}
	headed := model.Heading.Text == "" || model.Heading.Pos.Offset >= model.Body.Start || t.exact
	front := edit.Map()
	var header, sections string
	var last *records.Field
	for i := range model.Fields {
		f := &model.Fields[i]
		if model.Field(f.Key) != f || f.Key != "status" && f.Key != "date" && !d.usual(func(r *records.Record) bool { return r.Field(f.Key) != nil }) {
			continue
		}
		switch v := d.value(f, t, headed); {
		case !f.Label:
			edit.Put(front, f.Name, v)
		case edit.Of(model).IsSection(f):
			name, _, _ := strings.Cut(f.Name, ":")
			sections += edit.Heading(d.Path, level+1, name) + "\n\n" + v.Text + "\n\n"
		default:
			header += lead(model, last, f) + edit.Of(model).Relabel(f, f.Name, v.Text)
			last = f
		}
	}
	if model.Field("status") == nil && model.Front != nil {
		edit.Put(front, "status", edit.Text(d.status()))
	} else if model.Field("status") == nil {
		sections += edit.Heading(d.Path, level+1, "Status") + "\n\n" + d.status() + "\n\n"
	}
	if t.exact && front.Get("title") == nil {
		edit.Put(front, "title", edit.Text(d.Title))
	}
	var parts []string
	if !front.Empty() {
		parts = append(parts, "---\n"+edit.Render(front)+"---")
	}
	if headed {
		parts = append(parts, edit.Heading(d.Path, level, t.heading))
	}
	if header != "" {
		parts = append(parts, header)
	}
	return strings.Join(append(parts, sections+d.sections(model, level+1)), "\n\n")
}

// lead returns what goes before a label: the head of its table, or the gap that the model has.
func lead(model *records.Record, last, f *records.Field) string {
	if last != nil {
		if strings.TrimSpace(model.File.Line(f.Pos.Line-1)) == "" && f.Pos.Line != last.Pos.Line {
			return "\n\n"
		}
		return "\n"
	}
	top := f.Pos.Line
	for top > 1 && strings.HasPrefix(model.File.Line(top-1), "|") {
		top--
	}
	if top+1 < f.Pos.Line {
		return model.File.Line(top) + "\n" + model.File.Line(top+1) + "\n"
	} else if strings.HasPrefix(model.File.Line(top), "|") && f.Pos.Line == f.Value.Pos.Line {
		return "| | |\n|---|---|\n"
	}
	return ""
}

// value returns what a field of the new record holds. It copies no one's name.
func (d *Draft) value(f *records.Field, t title, headed bool) *node.Value {
	own := d.own(f.Key, t, headed)
	switch asks := prompt("fill in " + strings.Trim(markdown.Plain(f.Name), ": ")); {
	case f.Key == "status":
		return edit.Text(d.status())
	case own != nil:
		return own
	case f.Label && isRelation(f.Key):
		return edit.Text(d.none(f.Key))
	case f.Label:
		return edit.Text(asks)
	case f.Value.Is(node.List) || isRelation(f.Key):
		return edit.List()
	case slices.Contains(strings.Fields("parent layout type template"), f.Key) && f.Value.Is(node.Scalar):
		return edit.Text(f.Value.Text) // where a site files the page
	default:
		return edit.Literal("# " + asks)
	}
}

// sections returns the body that was given, or else the usual sections with a prompt in each.
func (d *Draft) sections(model *records.Record, level int) string {
	if d.Body != "" {
		return d.body()
	}
	var names, parts []string
	for _, h := range model.Headings() {
		isField := slices.ContainsFunc(model.Fields, func(f records.Field) bool { return h.Start <= f.Pos.Offset && f.Pos.Offset < h.Body })
		if h.Level == level && !isField && !strings.HasPrefix(h.Text, "Note (") && d.usual(func(r *records.Record) bool { return r.Section(h.Text) != nil }) {
			names = append(names, h.Text)
		}
	}
	// Headings in another language are taken as they are.
	known := slices.ContainsFunc(names, func(name string) bool { return questionFor(name) != "" })
	if len(names) < 2 || known && !slices.ContainsFunc(names, func(name string) bool { return questionFor(name) == questionFor("decision") }) {
		names = strings.Fields("Context Decision Consequences")
	}
	for _, name := range d.withAlternatives(names) {
		parts = append(parts, edit.Heading(d.Path, level, name)+"\n\n"+question(name)+"\n")
	}
	return strings.Join(parts, "\n")
}

// toml writes a record with the tables of the last one, as govctl keeps them.
func (d *Draft) toml(t title) string {
	model := d.model()
	var out strings.Builder
	if text := model.File.Text; strings.HasPrefix(text, "#:") {
		out.WriteString(text[:source.LineEnd(text, 0)] + "\n")
	}
	tables := []node.Field{{Value: model.Front}}
	if model.Front != nil {
		tables = append(tables, model.Front.Fields...)
	}
	body := d.Body
	for _, table := range tables {
		if !table.Value.Is(node.Map) {
			continue
		}
		if table.Key != "" {
			out.WriteString("\n[" + edit.TOMLKey(table.Key) + "]\n")
		}
		for _, f := range table.Value.Fields {
			var text string
			switch own := d.own(f.Key, t, false); {
			case f.Key == "status":
				text = d.status()
			case own != nil:
				text = own.Text
			case f.Value.Is(node.Scalar) && !isRelation(f.Key) && strings.Contains(f.Value.Text, " "):
				if text, body = body, ""; text == "" {
					out.WriteString(edit.TOMLKey(f.Key) + ` = "` + question(f.Key) + "\"\n") // Quote would make it plain text
					continue
				}
			default:
				continue
			}
			out.WriteString(edit.TOMLKey(f.Key) + " = " + edit.Quote(text) + "\n")
		}
	}
	return strings.TrimPrefix(out.String(), "\n")
}
