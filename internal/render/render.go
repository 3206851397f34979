// Package render turns a page's outline into HTML that is safe to publish (ADR-11).
//
// Blocks come from the outline, so a reader sees the structure that the rules
// see, in every format. goldmark renders the text within a block. All of it is
// then sanitised, and only after that are its links and images given their targets.
package render

import (
	"html/template"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Targets says where the links of one page lead. Its answers are trusted.
type Targets interface {
	// Link returns the address for a path that the page links to, or "" if there is none.
	Link(path string) string
	// Image returns the address for an image's path, or "" if it is not to be shown.
	Image(path string) string
	// Mentions returns the parts of some text that should be links, in order.
	Mentions(text string) []Mention
}

// A Mention is a part of a text that names another page.
type Mention struct {
	source.Span
	Address, Title string
}

// A Document is a rendered page.
type Document struct {
	HTML     template.HTML
	Contents []Heading // its main sections
	Text     string    // what a reader sees, without markup
}

// A Heading is a section's title and anchor.
type Heading struct{ Text, Anchor string }

// Page renders a page, less the heading that gives its title.
func Page(page *outline.Page, title string, targets Targets) Document {
	return newWriter(page, titleHeading(page, title)).document(targets)
}

func (w *writer) document(targets Targets) Document {
	// Parsing also closes each element that was left open, so none can swallow the page around it.
	body := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(w.sanitised(), body)
	if err != nil { // its elements lie hundreds deep
		text := w.page.Text[w.page.Start:w.page.End]
		return Document{HTML: template.HTML("<pre>" + html.EscapeString(text) + "</pre>"), Text: text}
	}
	for _, n := range nodes {
		body.AppendChild(n)
	}
	l := linker{targets: targets, imagePath: w.imagePath, anchors: map[string]bool{}}
	l.children(body, true)
	return Document{HTML: contentOf(body), Contents: w.contents, Text: l.text.String()}
}

// Text renders text that has no markup. Its mentions become links.
func Text(text string, targets Targets) template.HTML {
	body := &html.Node{Type: html.ElementNode}
	body.AppendChild(textNode(text))
	(&linker{targets: targets}).children(body, true)
	return contentOf(body)
}

func contentOf(parent *html.Node) template.HTML {
	var out strings.Builder
	for n := range parent.ChildNodes() {
		_ = html.Render(&out, n) // a builder takes every write
	}
	return template.HTML(out.String())
}

// elements are those that a record may use.
var elements = strings.Fields(`h2 h3 h4 h5 h6 p div blockquote pre hr br details summary figure figcaption
	ul ol li dl dt dd table caption thead tbody tfoot tr th td
	a img span b strong i em u s del ins code kbd samp var mark small sub sup`)

// policy allows the markup of documents, and nothing that runs, styles or fetches, but for images.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowURLSchemes("http", "https", "mailto")
	p.AllowRelativeURLs(true)
	p.AllowLists()
	p.AllowTables()
	p.AllowElements(elements...)
	p.AllowAttrs("href", "id", "name").OnElements("a")
	p.AllowAttrs("id").OnElements("h2", "h3", "h4", "h5", "h6")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	return p
})
