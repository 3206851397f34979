package render

// This file holds what only reStructuredText needs.

import (
	"fmt"
	"html"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
)

var (
	// ".. _the guide: https://example.com/guide".
	rstTarget = pattern.New("^\\.\\. +_`?(?P<name>[^:`]+)`?:(?: +(?P<address>\\S+))?")
	// "`the guide`_", "guide_".
	rstReference = pattern.New("`[^`<]+`_\\b|\\b[\\pL\\d][\\w.-]*_\\b")
)

var rstRespellings = []respelling{
	{pattern.New("`([^`<]+?)\\s*<([^`>]+)>`__?"), "[$1]($2)"},                // `text <a.rst>`_
	{pattern.New(":(?:doc|download):`([^`<]+?)\\s*<([^`>]+)>`"), "[$1]($2)"}, // :doc:`text <a>`
	{pattern.New(":(?:doc|download):`([^`]+)`"), "[$1]($1)"},
	{pattern.New(":(?:ref|term):`([^`<]+?)\\s*(?:<[^`>]+>)?`"), "$1"}, // what only Sphinx can find
	{pattern.New(":[\\w:-]+:(`[^`]+`)"), "$1"},                        // any other role
	{pattern.New(`(?m)^:([^:\s][^:\n]*): `), "**$1:** "},              // a field
	{pattern.New(`::$`), ":"},                                         // what announces code
}

// readTargets notes the address that each name of a link stands for. Each heading is such a name.
func (w *writer) readTargets() {
	for b := range w.page.All() {
		if b.Kind == outline.Heading && len(b.Text()) <= longestDefinition {
			w.addresses[outline.Slug(b.Text())] = "#" + anchorOf(outline.Plain(b.Text()))
		}
	}
	for _, line := range w.page.Prose(w.page.Span) {
		if m, ok := rstTarget.Find(strings.TrimSpace(line.Text)); ok && len(line.Text) <= longestDefinition {
			w.addresses[outline.Slug(m.Group("name"))] = m.Group("address")
		}
	}
}

func (w *writer) withReferences(text string) string {
	return rstReference().ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.Trim(reference, "`_")
		if address := w.addresses[outline.Slug(name)]; address != "" {
			return "[" + name + "](" + address + ")"
		}
		return reference
	})
}

// directive writes what opens with "..". A link's target has no text.
func (w *writer) directive(b *outline.Block, opening string) {
	name, argument, isDirective := strings.Cut(strings.TrimLeft(opening, ". "), "::")
	switch {
	case rstTarget.Matches(opening):
	case name == "image" || name == "figure":
		w.figure(b, strings.TrimSpace(argument))
	case isDirective:
		w.aside(suggest.Capitalise(name), b.Children)
	default:
		w.aside("", b.Children)
	}
}

// figure writes an image, and any caption. Its first block is the path and the options.
func (w *writer) figure(b *outline.Block, path string) {
	if len(b.Children) == 0 {
		return
	}
	var description string
	for _, line := range b.Children[0].Lines {
		if text, ok := strings.CutPrefix(line.Text, ":alt: "); ok {
			description = text
		}
	}
	fmt.Fprintf(&w.out, `<p><img src="%s" alt="%s"></p>`, html.EscapeString(path), html.EscapeString(description))
	w.blocks(b.Children[1:])
}
