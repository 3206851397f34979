package draft

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// typed writes an adr/v1 record. A field that its kind needs and that was not given gets a prompt.
func (d *Draft) typed(t title, template *records.Record) string {
	kind := d.Log.Config.Kind(d.Fields.Get("kind").String())
	front := edit.Map("contract", contract.V1)
	if t.exact {
		edit.Put(front, "title", edit.Text(d.Title))
	}
	needed := kind.Requires.Texts()
	if kind.IsDecision() {
		needed = append(needed, "verb")
	}
	if d.Fields.Get("verb").String() == "retire" {
		needed = append(needed, "targets")
	}
	status := string(records.Proposed)
	if !kind.Statuses.Has(status) && len(kind.Statuses) > 0 {
		status = kind.Statuses[0].Text
	}
	own := map[string]*node.Value{"status": edit.Text(status), "date": edit.Literal(d.Date)}
	keys := append(strings.Fields("kind verb capability targets status date"), needed...)
	for _, f := range d.Fields.Fields {
		keys = append(keys, f.Key)
	}
	for _, key := range keys {
		switch {
		case front.Get(key) != nil:
		case d.Fields.Get(key) != nil:
			edit.Put(front, key, d.Fields.Get(key))
		case own[key] != nil:
			edit.Put(front, key, own[key])
		case slices.Contains(needed, key):
			edit.Put(front, key, edit.Literal("# "+prompt(d.asks(key))))
		}
	}
	var text strings.Builder
	for _, f := range front.Fields {
		first, rest, _ := strings.Cut(edit.Render(&node.Value{Kind: node.Map, Fields: []node.Field{f}}), "\n")
		if asks := unfinished(f); asks != "" {
			first += " # " + prompt(asks)
		}
		text.WriteString(first + "\n" + rest)
	}
	return "---\n" + text.String() + "---\n\n# " + t.heading + "\n\n" + d.typedBody(kind, template)
}

// unfinished returns what to ask of a field that was given in part, or "".
func unfinished(f node.Field) string {
	if missing := f.Value.Missing("name", "model"); f.Key == "agent" && f.Value.Is(node.Map) && missing != nil {
		return "add the agent's " + missing[0]
	}
	for _, entry := range f.Value.Items {
		if missing := entry.Missing("level", "said", "via"); entry.Get("operator") != nil && missing != nil {
			return "give the operator's entry its " + suggest.Join(missing, "and")
		}
	}
	return ""
}

func (d *Draft) asks(key string) string {
	c := d.Log.Config
	switch key {
	case "verb":
		return markdown.Escape(suggest.Join(c.Verbs.Texts(), "or"))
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

func (d *Draft) typedBody(kind *contract.Kind, template *records.Record) string {
	if d.Body != "" {
		return d.body()
	}
	var sections []string
	body := ""
	if template != nil && template.Kind() == kind {
		text := template.File.Text
		start := template.Body.Start
		if template.Heading.Pos.Offset >= start && template.Heading.Text != "" {
			start = source.LineEnd(text, template.Heading.Pos.Offset)
		}
		body = fillIn + "\n\n" + strings.TrimSpace(text[start:]) + "\n\n"
		sections = slices.DeleteFunc(kind.Sections.Texts(), func(name string) bool { return template.Section(name) != nil })
	} else {
		sections = slices.Concat(kind.Sections.Texts(), d.usualSections(kind))
	}
	for i, name := range sections {
		switch {
		case slices.ContainsFunc(sections[:i], func(earlier string) bool { return strings.EqualFold(earlier, name) }):
		case strings.EqualFold(name, "Summary") && kind.IsDecision():
			body += "## Summary\n\n" + summary + "\n"
		case kind.IsSpec():
			body += "## " + name + "\n\n" + prompt("how it works now") + "\n\n"
		default:
			body += "## " + name + "\n\n" + question(name) + "\n\n"
		}
	}
	return strings.TrimSuffix(body, "\n")
}

func (d *Draft) usualSections(kind *contract.Kind) []string {
	switch {
	case kind.IsDecision():
		return d.withAlternatives(strings.Fields("Summary Context Decision Consequences"))
	case len(kind.Sections) > 0:
		return nil
	case kind.IsSpec():
		return []string{"Specification"}
	}
	return []string{"Description"}
}

var summary = "- **Decided:** " + prompt("what is decided, in plain terms") + "\n" +
	"- **Trades away:** " + prompt("what it costs and what it forecloses") + "\n" +
	"- **One-way?** " + prompt("whether it can be undone") + "\n" +
	"- **Not confident:** " + prompt("a check of the operator's intent, answerable in a word") + "\n" +
	"- **Inversion:** " + prompt("the two ends that this decision sits between") + "\n"

// body returns the sections that were given.
func (d *Draft) body() string {
	return strings.Trim(strings.ReplaceAll(d.Body, "\r\n", "\n"), "\n") + "\n"
}

// withAlternatives adds the section that a log's policy asks for.
func (d *Draft) withAlternatives(sections []string) []string {
	has := slices.ContainsFunc(sections, func(name string) bool {
		return strings.Contains(strings.ToLower(name), "alternative") || strings.Contains(strings.ToLower(name), "option")
	})
	if d.Log.Config.Policy.Alternatives == nil || has {
		return sections
	}
	return append(sections, "Alternatives Considered")
}
