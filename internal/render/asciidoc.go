package render

// This file holds what only AsciiDoc needs.

import (
	"fmt"
	"html"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

var (
	// ":toc:", ":status: accepted".
	asciidocAttribute = pattern.New(`^:(?P<name>[\w!-]+):(?: +(?P<value>.*)|$)`)
	attributeUse      = pattern.New(`\{[\w-]+\}`)

	// "[[cache]]", "[#cache]".
	asciidocAnchor = pattern.New(`^\[[\[#](?P<name>[\w:.-]+)[^\]]*\]\]?$`)
	// ".A title", "[WARNING]".
	asciidocCaption = pattern.New(`^\.(?P<text>[^\s.].*)|^\[(?P<text>NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]$`)
)

var asciidocRespellings = []respelling{
	{pattern.New(`\bimage::?([^\s\[]+)\[([^\],]*)[^\]]*\]`), "![$2]($1)"},                     // image::a.png[text]
	{pattern.New(`(?:\b(?:link|xref):([^\s\[]+)|\b(https?://[^\s\[]+))\[\]`), "[$1$2]($1$2)"}, // link:a.adoc[]
	{pattern.New(`(?:\b(?:link|xref):([^\s\[]+)|\b(https?://[^\s\[]+))\[([^\]]+)\]`), "[$3]($1$2)"},
	{pattern.New(`<<([\w-]+)>>`), "[$1](#$1)"},                               // <<cache>>
	{pattern.New(`<<([\w-]+), *([^>]+)>>`), "[$2](#$1)"},                     // <<cache,text>>
	{pattern.New(`<<([^\s,>]+), *([^>]+)>>`), "[$2]($1)"},                    // <<a.adoc#,text>>
	{pattern.New(`(^|[\s(])\*([^\s*](?:[^*\n]*[^\s*])?)\*`), "$1**$2**"},     // *strong*
	{pattern.New(`(?m)^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): `), "**$1:** "}, // an admonition
	{pattern.New(`(?m)^([^\s:][^:\n]*)::(?: |$)`), "**$1:** "},               // a term
	{pattern.New(`(?m) \+$`), "  "},                                          // a break
}

// readAttributes notes the value of each attribute.
func (w *writer) readAttributes() {
	for _, line := range w.page.Prose(w.page.Span) {
		if m, ok := asciidocAttribute.Find(line.Text); ok && len(line.Text) <= longestDefinition {
			w.attributes[m.Group("name")] = strings.TrimSpace(m.Group("value"))
		}
	}
}

func (w *writer) withAttributes(text string) string {
	return attributeUse().ReplaceAllStringFunc(text, func(use string) string {
		if value, ok := w.attributes[strings.Trim(use, "{}")]; ok {
			return value
		}
		return use
	})
}

// imagePath returns the path from the page that an image's means.
func (w *writer) imagePath(written string) string {
	if path.IsAbs(written) || w.attributes["imagesdir"] == "" {
		return written
	}
	return path.Join(w.attributes["imagesdir"], written)
}

// captions writes the titles, labels and anchors above a block, which the outline passes over.
func (w *writer) captions(from int, b *outline.Block) {
	above := source.Span{Start: min(from, b.Start), End: b.Start}
	if b.IsFenced() && len(b.Lines) > 0 {
		above.End = b.Lines[0].Start // code begins with its attributes
	}
	for _, line := range outline.Lines(w.page.Text, above) {
		text := strings.TrimSpace(line.Text)
		if m, ok := asciidocCaption.Find(text); ok {
			w.label(m.Group("text"))
		}
		w.anchor(text)
	}
}

// anchor writes a line that only names a place, and reports whether it was one.
func (w *writer) anchor(line string) bool {
	m, ok := asciidocAnchor.Find(line)
	if ok {
		fmt.Fprintf(&w.out, `<a id="%s"></a>`, html.EscapeString(m.Group("name")))
	}
	return ok
}
