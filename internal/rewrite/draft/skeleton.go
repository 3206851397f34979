package draft

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// skeleton writes a v0 record with the fields and sections that the latest records have in common.
func (d *Draft) skeleton(t title) string {
	model := d.model()
	level := 1
	if d.shared != nil {
		level = d.shared.Headings()[0].Level
	}
	hasHeading := model.Heading.Text == "" || titleIsInBody(model) || t.inFrontmatter

	// Each field goes where the model has it: in the frontmatter, in a label, or in a section.
	front := edit.Map()
	var labels, sections string
	var lastLabel *records.Field
	for _, f := range d.usualFields(model) {
		v := d.initialValue(f, t, hasHeading)
		switch {
		case !f.Label:
			edit.Put(front, f.Name, v)
		case edit.Of(model).IsSection(f):
			name, _, _ := strings.Cut(f.Name, ":")
			sections += d.section(level+1, name, v.Text) + "\n"
		default:
			labels += beforeLabel(model, lastLabel, f) + edit.Of(model).Relabel(f, f.Name, v.Text)
			lastLabel = f
		}
	}
	if model.Field("status") == nil {
		if model.Front != nil {
			edit.Put(front, "status", edit.Text(d.status()))
		} else {
			sections += d.section(level+1, "Status", d.status()) + "\n"
		}
	}
	if t.inFrontmatter && front.Get("title") == nil {
		edit.Put(front, "title", edit.Text(d.Title))
	}

	var parts []string
	if !front.Empty() {
		parts = append(parts, "---\n"+edit.Render(front)+"---")
	}
	if hasHeading {
		parts = append(parts, d.format().Heading(level, t.heading))
	}
	if labels != "" {
		parts = append(parts, labels)
	}
	parts = append(parts, sections+d.v0Body(model, level+1))
	return strings.Join(parts, "\n\n")
}

// titleIsInBody reports whether a record's title is a heading, and not a key of its frontmatter.
func titleIsInBody(r *records.Record) bool { return r.Heading.Pos.Offset >= r.Body.Start }

// usualFields returns the model's status and date, and those of its other fields that the peers usually have.
func (d *Draft) usualFields(model *records.Record) []*records.Field {
	var fields []*records.Field
	for i := range model.Fields {
		f := &model.Fields[i]
		if isRepeat := model.Field(f.Key) != f; isRepeat {
			continue
		}
		hasField := func(r *records.Record) bool { return r.Field(f.Key) != nil }
		if f.Key == "status" || f.Key == "date" || d.usual(hasField) {
			fields = append(fields, f)
		}
	}
	return fields
}

// beforeLabel returns what goes before the label f: the gap that the model has, or the head of its table.
func beforeLabel(model *records.Record, previous, f *records.Field) string {
	file := model.File
	if previous != nil {
		blankAbove := strings.TrimSpace(file.Line(f.Pos.Line-1)) == ""
		if blankAbove && f.Pos.Line != previous.Pos.Line {
			return "\n\n"
		}
		return "\n"
	}
	top := f.Pos.Line
	for top > 1 && strings.HasPrefix(file.Line(top-1), "|") {
		top--
	}
	isBelowTableHead := f.Pos.Line > top+1
	isTableRow := strings.HasPrefix(file.Line(top), "|") && f.Pos.Line == f.Value.Pos.Line
	switch {
	case isBelowTableHead:
		return file.Line(top) + "\n" + file.Line(top+1) + "\n"
	case isTableRow:
		return "| | |\n|---|---|\n"
	}
	return ""
}

// v0Body returns the body that was given, or else the usual sections with a prompt in each.
func (d *Draft) v0Body(model *records.Record, level int) string {
	if d.Body != "" {
		return d.givenBody()
	}
	names := d.usualHeadings(model, level)
	if !isWholeOutline(names) {
		names = plainOutline()
	}
	var sections []string
	for _, name := range d.withAlternatives(names) {
		sections = append(sections, d.section(level, name, sectionPrompt(name)))
	}
	return strings.Join(sections, "\n")
}

func (d *Draft) section(level int, heading, text string) string {
	return d.format().Heading(level, heading) + "\n\n" + text + "\n"
}

// usualHeadings returns those of the model's sections at a level that the peers usually have.
func (d *Draft) usualHeadings(model *records.Record, level int) []string {
	var names []string
	for _, h := range model.Headings() {
		isField := slices.ContainsFunc(model.Fields, func(f records.Field) bool {
			return h.Start <= f.Pos.Offset && f.Pos.Offset < h.Body
		})
		isNote := strings.HasPrefix(h.Text, "Note (") // from a change of status
		if h.Level != level || isField || isNote || isConstraintsSection(model, h.Text) {
			continue
		}
		if d.usual(func(r *records.Record) bool { return r.Section(h.Text) != nil }) {
			names = append(names, h.Text)
		}
	}
	return names
}

// isWholeOutline reports whether headings leave room for a decision, which "Context" and "Links" do not.
// Headings in another language are taken as they are.
func isWholeOutline(headings []string) bool {
	inEnglish := slices.ContainsFunc(headings, func(h string) bool { return questionFor(h) != "" })
	hasDecision := slices.ContainsFunc(headings, func(h string) bool { return questionFor(h) == decisionQuestion })
	return len(headings) >= 2 && (hasDecision || !inEnglish)
}
