package render

// This file writes the text within a block. Other formats are respelt as Markdown first.

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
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

// longestDefinition is the longest text that a name may stand for, or a page could grow with the square of its size.
const longestDefinition = 1 << 10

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

var markdownRespellings = []respelling{
	{pattern.New(`^\[!(\w+)\]\s*`), "**$1:** "},    // an alert of GitHub
	{pattern.New(`(?m)^:::+(\w+.*)$`), "**$1**  "}, // one of Docusaurus
	{pattern.New(`(?m)^:::+$`), ""},
}

func (w *writer) asMarkdown(text string) string {
	var respellings []respelling
	switch {
	case w.page.Format == outline.Asciidoc:
		text, respellings = w.withAttributes(text), asciidocRespellings
	case w.page.Format == outline.RST:
		text, respellings = w.withReferences(text), rstRespellings
	case strings.HasPrefix(text, "[!") || strings.Contains(text, ":::"):
		respellings = markdownRespellings
	}
	for _, r := range respellings {
		text = r.from().ReplaceAllString(text, r.to)
	}
	return text
}

func (w *writer) inline(text string) {
	if len(text) > longestMarkup {
		w.out.WriteString(html.EscapeString(text))
		return
	}
	raw := []byte(w.asMarkdown(text))
	root := markdown().Parser().Parse(gtext.NewReader(raw), parser.WithContext(w.references))
	if !root.HasChildren() {
		return
	}
	if strings.Contains(text, "<") {
		w.hasTags = true
		w.showLiteralTags(root, raw)
	}
	for n := root.FirstChild().FirstChild(); n != nil; n = n.NextSibling() {
		_ = markdown().Renderer().Render(w.buffered, raw, n) // it flushes, and a buffer takes every write
	}
}

// showLiteralTags makes text of what only looks like HTML, since the sanitiser would drop it.
func (w *writer) showLiteralTags(n ast.Node, raw []byte) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		tag, isTag := child.(*ast.RawHTML)
		if !isTag {
			w.showLiteralTags(child, raw)
		} else if text := tag.Segments.Value(raw); w.isLiteral(string(text), raw) {
			child = ast.NewString(text)
			n.ReplaceChild(n, tag, child)
		}
	}
}

// "<T>", "<branch name>", "<script>".
var bareTag = pattern.New(`^<(?P<name>[\w-]+)[^=/]*>$`)

// isLiteral holds for "List<T>" and "a <script> tag", and for every tag in a format that has no HTML.
func (w *writer) isLiteral(tag string, around []byte) bool {
	if w.page.Format != outline.Markdown {
		return true
	}
	m, isBare := bareTag.Find(tag)
	if !isBare || slices.Contains(elements, strings.ToLower(m.Group("name"))) {
		return false
	}
	return !w.inHTML && !bytes.Contains(around, []byte("</"+m.Group("name")))
}

var (
	// "**Status:** Accepted", "Date: 2026-03-01", ":Status: Accepted".
	label = pattern.New(`^[*_:]*\pL[\pL -]{0,24}[*_]*:[*_]* `)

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

// readDefinitions finds the lines such as "[label]: a.md", and the footnotes, which any link may use.
func (w *writer) readDefinitions() {
	if !strings.Contains(w.page.Text[w.page.Start:w.page.End], "]:") {
		return
	}
	for _, link := range w.page.Links() {
		if link.Defines != "" && len(link.Target.Text) <= longestDefinition {
			w.references.AddReference(parser.NewReference([]byte(link.Defines), []byte(link.Target.Text), nil))
			w.definitions[source.LineEnd(w.page.Text, link.Target.Start)] = true
		}
	}
	for b := range w.page.All() {
		if b.Kind != outline.Quote {
			continue
		}
		if m, ok := footnote.Find(w.opening(b)); ok {
			address := "#" + footnoteAnchor(m.Group("label"))
			w.references.AddReference(parser.NewReference([]byte(m.Group("label")), []byte(address), nil))
		}
	}
}

func (w *writer) definesLink(line outline.Line) bool {
	return len(w.definitions) > 0 && w.definitions[source.LineEnd(w.page.Text, line.Start)]
}
