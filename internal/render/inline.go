package render

// This file writes the text within a block. Other formats are respelt as Markdown first.

import (
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// longestMarkup is the longest text whose markup is read, since unclosed links take goldmark quadratic time.
const longestMarkup = 16 << 10

// markdown reads everything as one paragraph, and passes HTML on to the sanitiser.
var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
			parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		)),
		goldmark.WithExtensions(extension.Strikethrough, extension.Linkify),
		goldmark.WithRendererOptions(markup.WithUnsafe()),
	)
})

// A respelling is a piece of markup, and its Markdown.
type respelling struct {
	from pattern.Pattern
	to   string
}

var respellings = map[outline.Format][]respelling{
	outline.Asciidoc: {
		{pattern.New(`\bimage::?([^\s\[]+)\[([^\],]*)[^\]]*\]`), "![$2]($1)"},                     // image::a.png[text]
		{pattern.New(`(?:\b(?:link|xref):([^\s\[]+)|\b(https?://[^\s\[]+))\[\]`), "[$1$2]($1$2)"}, // link:a.adoc[]
		{pattern.New(`(?:\b(?:link|xref):([^\s\[]+)|\b(https?://[^\s\[]+))\[([^\]]+)\]`), "[$3]($1$2)"},
		{pattern.New(`<<([^\s,>]+), *([^>]+)>>`), "[$2]($1)"},                    // <<a.adoc#,text>>
		{pattern.New(`(^|[\s(])\*([^\s*](?:[^*\n]*[^\s*])?)\*`), "$1**$2**"},     // *strong*
		{pattern.New(`(?m)^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): `), "**$1:** "}, // an admonition
	},
	outline.RST: {
		{pattern.New("`([^`<]+?)\\s*<([^`>]+)>`__?"), "[$1]($2)"},                // `text <a.rst>`_
		{pattern.New(":(?:doc|download):`([^`<]+?)\\s*<([^`>]+)>`"), "[$1]($2)"}, // :doc:`text <a>`
		{pattern.New(":(?:doc|download):`([^`]+)`"), "[$1]($1)"},
		{pattern.New(":[\\w:-]+:(`[^`]+`)"), "$1"},           // any other role
		{pattern.New(`(?m)^:([^:\s][^:\n]*): `), "**$1:** "}, // a field
		{pattern.New(`::$`), ":"},                            // what announces code
	},
}

func (w *writer) inline(text string) {
	if len(text) > longestMarkup {
		w.out.WriteString(html.EscapeString(text))
		return
	}
	for _, r := range respellings[w.page.Format] {
		text = r.from().ReplaceAllString(text, r.to)
	}
	raw := []byte(text)
	root := markdown().Parser().Parse(gtext.NewReader(raw), parser.WithContext(w.references))
	if !root.HasChildren() {
		return
	}
	for n := root.FirstChild().FirstChild(); n != nil; n = n.NextSibling() {
		_ = markdown().Renderer().Render(w.buffered, raw, n) // it flushes, and a buffer takes every write
	}
}

var (
	// "**Status:** Accepted", "Date: 2026-03-01", ":Status: Accepted".
	label = pattern.New(`^[*_:]*\pL[\pL -]{0,24}[*_]*:[*_]* `)

	// ":toc:", ":icons: font".
	asciidocAttribute = pattern.New(`^:[\w!-]+:(?: |$)`)

	checkboxes = strings.NewReplacer("[ ]", "☐", "[x]", "☑", "[X]", "☑")
)

// textOf returns a paragraph's text, without the lines that are not for readers.
// A paragraph of labels keeps a line for each, as its author saw it in an editor.
func (w *writer) textOf(b *outline.Block) string {
	hasLabels := len(b.Lines) > 1 && label.Matches(b.Lines[0].Text)
	var text strings.Builder
	for _, line := range b.Lines {
		isAttribute := w.page.Format == outline.Asciidoc && asciidocAttribute.Matches(line.Text)
		if isAttribute || w.definesLink(line) {
			continue
		}
		if text.Len() > 0 && hasLabels && label.Matches(line.Text) {
			text.WriteString("  ")
		}
		text.WriteString("\n" + line.Text)
		if line.End() < w.page.End && strings.HasPrefix(w.page.Text[line.End():], "  \n") {
			text.WriteString("  ") // a break, which the outline trims
		}
	}
	return withCheckbox(b, strings.TrimSpace(text.String()))
}

func withCheckbox(b *outline.Block, text string) string {
	const length = len("[ ]")
	if !b.Parent.Is(outline.Item) || len(text) <= length || text[length] != ' ' {
		return text
	}
	return checkboxes.Replace(text[:length]) + text[length:]
}

// readDefinitions finds the lines such as "[label]: a.md", which links anywhere in the page may use.
func (w *writer) readDefinitions() {
	if !strings.Contains(w.page.Text[w.page.Start:w.page.End], "]:") {
		return
	}
	for _, link := range w.page.Links() {
		if link.Defines != "" {
			w.references.AddReference(parser.NewReference([]byte(link.Defines), []byte(link.Target.Text), nil))
			w.definitions[source.LineEnd(w.page.Text, link.Target.Start)] = true
		}
	}
}

func (w *writer) definesLink(line outline.Line) bool {
	return len(w.definitions) > 0 && w.definitions[source.LineEnd(w.page.Text, line.Start)]
}
