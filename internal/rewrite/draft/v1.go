package draft

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// v1Record writes an adr/v1 record. The template may be nil.
func (d *Draft) v1Record(t title, template *records.Record) string {
	kind := d.Log.Config.Kind(d.Fields.Get("kind").String())
	var front strings.Builder
	for _, f := range d.v1Frontmatter(kind, t).Fields {
		alone := &node.Value{Kind: node.Map, Fields: []node.Field{f}}
		firstLine, rest, _ := strings.Cut(edit.Render(alone), "\n")
		if question := questionIfPartial(f); question != "" && !d.isImported() {
			firstLine += " # " + prompt(question)
		}
		front.WriteString(firstLine + "\n" + rest)
	}
	return "---\n" + front.String() + "---\n\n# " + t.heading + "\n\n" + d.v1Body(kind, template)
}

// v1Frontmatter returns the fields in their usual order. One that the kind needs and that was not given is a prompt.
func (d *Draft) v1Frontmatter(kind *contract.Kind, t title) *node.Value {
	front := edit.Map("contract", contract.V1)
	if t.inFrontmatter {
		edit.Put(front, "title", edit.Text(d.Title))
	}
	needed := kind.Requires.Texts()
	if kind.IsDecision() {
		needed = append(needed, "verb")
	}
	if d.Fields.Get("verb").String() == "retire" {
		needed = append(needed, "targets")
	}
	keys := append([]string{"kind", "verb", "capability", "targets", "status", "date"}, needed...)
	for _, f := range d.Fields.Fields {
		keys = append(keys, f.Key)
	}
	for _, key := range keys {
		switch {
		case front.Get(key) != nil: // listed twice
		case d.Fields.Get(key) != nil:
			edit.Put(front, key, d.Fields.Get(key))
		case key == "status":
			edit.Put(front, key, edit.Text(firstStatus(kind)))
		case key == "date" && d.Date != "":
			edit.Put(front, key, edit.Literal(d.Date))
		case slices.Contains(needed, key) && !d.isImported():
			edit.Put(front, key, edit.Literal("# "+prompt(d.fieldQuestion(key))))
		}
	}
	return front
}

// isImported reports whether the text comes from an older record, whose gaps get no prompts.
func (d *Draft) isImported() bool { return d.Fields.Get("imported") != nil }

// firstStatus returns proposed, unless the kind has statuses of its own without it.
func firstStatus(kind *contract.Kind) string {
	proposed := string(records.Proposed)
	if len(kind.Statuses) == 0 || kind.Statuses.Has(proposed) {
		return proposed
	}
	return kind.Statuses[0].Text
}

// questionIfPartial returns what to ask of a field that was given in part, or "".
func questionIfPartial(f node.Field) string {
	if f.Key == "agent" && f.Value.Is(node.Map) {
		if missing := f.Value.Missing("name", "model"); missing != nil {
			return "add the agent's " + missing[0]
		}
	}
	for _, entry := range f.Value.Items {
		missing := entry.Missing("level", "said", "via")
		if entry.Get("operator") != nil && missing != nil {
			return "give the operator's entry its " + suggest.Join(missing, "and")
		}
	}
	return ""
}

// v1Body returns the body that was given, or else the template's, and a prompt for each section that is lacking.
func (d *Draft) v1Body(kind *contract.Kind, template *records.Record) string {
	if d.Body != "" {
		return d.givenBody()
	}
	body := ""
	sections := kind.Sections.Texts()
	if template != nil && template.Kind() == kind {
		body = templateComment + "\n\n" + belowTitle(template) + "\n\n"
		sections = slices.DeleteFunc(sections, func(name string) bool { return template.Section(name) != nil })
	} else {
		sections = append(sections, d.defaultSections(kind)...)
	}
	for i, name := range sections {
		isRepeat := slices.ContainsFunc(sections[:i], func(earlier string) bool { return strings.EqualFold(earlier, name) })
		switch {
		case isRepeat:
		case strings.EqualFold(name, "Summary") && kind.IsDecision():
			body += "## Summary\n\n" + summaryPrompts + "\n"
		case kind.IsSpec():
			body += "## " + name + "\n\n" + prompt("how it works now") + "\n\n"
		default:
			body += "## " + name + "\n\n" + sectionPrompt(name) + "\n\n"
		}
	}
	return strings.TrimSuffix(body, "\n")
}

// belowTitle returns a record's body without its heading.
func belowTitle(r *records.Record) string {
	start := r.Body.Start
	if titleIsInBody(r) && r.Heading.Text != "" {
		start = source.LineEnd(r.File.Text, r.Heading.Pos.Offset)
	}
	return strings.TrimSpace(r.File.Text[start:])
}

// fieldQuestion returns what to ask for a field that was not given.
func (d *Draft) fieldQuestion(key string) string {
	c := d.Log.Config
	switch key {
	case "verb":
		return outline.Escape(suggest.Join(c.Verbs.Texts(), "or"))
	case "capability":
		return "a capability from " + contract.FileName
	case "targets":
		return "what is retired, as [SURFACE:NAME]"
	case "basis":
		return "what this rests on, as a list of SOURCE: TEXT"
	case "agent":
		return "who wrote this, as {name: NAME, model: MODEL}"
	}
	return "give this field a value"
}

// defaultSections returns the sections to add to those that a kind requires.
func (d *Draft) defaultSections(kind *contract.Kind) []string {
	switch {
	case kind.IsDecision():
		return d.withAlternatives([]string{"Summary", "Context", "Decision", "Consequences"})
	case len(kind.Sections) > 0:
		return nil
	case kind.IsSpec():
		return []string{"Specification"}
	}
	return []string{"Description"}
}
