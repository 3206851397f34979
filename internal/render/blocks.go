package render

// This file writes the blocks of an outline.

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// sectionLevel is that of the main sections, below the one heading of the page around them.
const sectionLevel = 2

// A writer writes one page.
type writer struct {
	page     *outline.Page
	out      bytes.Buffer  // what is not yet sanitised
	hasTags  bool          // some of that may be the author's own HTML
	buffered *bufio.Writer // around out, or goldmark would make one for each node

	references  parser.Context    // the labels that the page defines for its links
	definitions map[int]bool      // the lines that do so, by their ends
	attributes  map[string]string // of AsciiDoc
	addresses   map[string]string // of reStructuredText's named links

	title    *outline.Block // the page around it shows that; it may be nil
	topLevel int            // of the other headings
	anchors  map[string]int // how often each was used
	contents []Heading
	inHTML   bool // the block is one of HTML, whose tags may be closed in another
}

func newWriter(page *outline.Page, title *outline.Block) *writer {
	w := &writer{
		page:        page,
		references:  parser.NewContext(),
		definitions: map[int]bool{},
		attributes:  map[string]string{},
		addresses:   map[string]string{},
		title:       title,
		anchors:     map[string]int{},
	}
	w.buffered = bufio.NewWriter(&w.out)
	switch page.Format {
	case outline.Asciidoc:
		w.readAttributes()
	case outline.RST:
		w.readTargets()
	default:
		w.readDefinitions()
	}
	for b := range page.All() {
		if b.Kind == outline.Heading && b != title && (w.topLevel == 0 || b.Level < w.topLevel) {
			w.topLevel = b.Level
		}
	}
	return w
}

// titleHeading returns the heading that gives a page's title, or nil.
func titleHeading(page *outline.Page, title string) *outline.Block {
	var headings []*outline.Block
	for b := range page.All() {
		if b.Kind == outline.Heading {
			headings = append(headings, b)
		}
	}
	if len(headings) == 0 {
		return nil
	}
	first := headings[0]
	hasPeer := slices.ContainsFunc(headings[1:], func(b *outline.Block) bool { return b.Level == 1 })
	saysTitle := outline.Slug(title) != "" && strings.HasSuffix(outline.Slug(first.Text()), outline.Slug(title))
	if saysTitle || (first.Level == 1 && !hasPeer) {
		return first
	}
	return nil
}

// sanitised returns the whole page. The sanitiser starts afresh after each block
// that may hold HTML, so that a <script> that is left open takes no other with it.
func (w *writer) sanitised() *bytes.Buffer {
	var safe bytes.Buffer
	done := w.page.Start
	for list := w.page.Blocks; len(list) > 0; {
		if w.page.Format == outline.Asciidoc {
			w.captions(done, list[0])
		}
		length := w.first(list)
		done, list = list[length-1].End, list[length:]
		if w.hasTags || len(list) == 0 {
			_ = policy().SanitizeReaderToWriter(&w.out, &safe) // both are buffers
			w.out.Reset()
			w.hasTags = false
		}
	}
	return &safe
}

func (w *writer) blocks(list []*outline.Block) {
	for len(list) > 0 {
		list = list[w.first(list):]
	}
}

// first writes what some blocks open with, and returns how many of them that takes.
func (w *writer) first(list []*outline.Block) (length int) {
	if rows, length := w.tableAt(list); length > 0 {
		w.table(rows)
		return length
	}
	if list[0] != w.title {
		w.block(list[0])
	}
	return 1
}

func (w *writer) block(b *outline.Block) {
	switch b.Kind {
	case outline.Paragraph:
		w.paragraph(b)
	case outline.Heading:
		w.heading(b)
	case outline.Code:
		w.code(b)
	case outline.Rule:
		w.rule(b)
	case outline.List:
		w.list(b)
	case outline.Item:
		w.around("<li>", b.Children, "</li>")
	case outline.Quote:
		w.quote(b)
	case outline.HTML:
		w.inHTML = true
		w.blocks(b.Children)
		w.inHTML = false
	}
}

func (w *writer) around(opening string, blocks []*outline.Block, closing string) {
	w.out.WriteString(opening)
	w.blocks(blocks)
	w.out.WriteString(closing + "\n")
}

func (w *writer) paragraph(b *outline.Block) {
	text := w.textOf(b)
	switch {
	case text == "":
	case w.page.Format == outline.Asciidoc && w.anchor(text):
	case b.Parent.Is(outline.HTML): // its author's own elements are around it
		w.inline(text)
		w.out.WriteString("\n")
	default:
		w.element("p", text)
	}
}

func (w *writer) element(tag, text string) {
	w.out.WriteString("<" + tag + ">")
	w.inline(text)
	w.out.WriteString("</" + tag + ">\n")
}

func (w *writer) heading(b *outline.Block) {
	const deepest = 6
	text, declared, _ := strings.Cut(b.Text(), " {#")
	anchor := anchorOf(cmp.Or(declared, outline.Plain(text)))
	w.anchors[anchor]++
	if w.anchors[anchor] > 1 {
		anchor += "-" + strconv.Itoa(w.anchors[anchor]-1)
	}
	level := min(b.Level-w.topLevel+sectionLevel, deepest)
	if level == sectionLevel {
		w.contents = append(w.contents, Heading{Text: outline.Plain(text), Anchor: anchor})
	}
	fmt.Fprintf(&w.out, `<h%d id="%s">`, level, anchor)
	w.inline(text)
	fmt.Fprintf(&w.out, "</h%d>\n", level)
}

func (w *writer) code(b *outline.Block) {
	text := strings.Trim(outline.Join(b.Lines, "\n"), "\n")
	w.out.WriteString("<pre><code>" + html.EscapeString(text) + "</code></pre>\n")
}

func (w *writer) rule(b *outline.Block) {
	isFrame := w.page.Format == outline.Asciidoc && w.opening(b) != "'''"
	if !isFrame {
		w.out.WriteString("<hr>\n")
	}
}

func (w *writer) list(b *outline.Block) {
	if len(b.Children) == 0 {
		return
	}
	marker := b.Children[0].Marker
	if strings.ContainsAny(marker, ".)") {
		w.around(`<ol start="`+strings.Trim(marker, "(#.)")+`">`, b.Children, "</ol>")
	} else {
		w.around("<ul>", b.Children, "</ul>")
	}
}

// quote writes a quotation, or under its label an admonition, a tab, a footnote or a directive.
func (w *writer) quote(b *outline.Block) {
	switch opening := w.opening(b); {
	case w.page.Format == outline.RST && strings.HasPrefix(opening, ".."):
		w.directive(b, opening)
	case w.page.Format == outline.RST || strings.HasPrefix(opening, ">"):
		w.aside("", b.Children)
	case footnote.Matches(opening):
		m, _ := footnote.Find(opening)
		fmt.Fprintf(&w.out, `<a id="%s"></a>`, footnoteAnchor(m.Group("label")))
		w.aside(m.Group("label"), b.Children)
	default: // `!!! note "Why"`
		kind, title, _ := strings.Cut(strings.TrimLeft(opening, "!?=+ "), `"`)
		w.aside(cmp.Or(strings.TrimSuffix(title, `"`), suggest.Capitalise(kind)), b.Children)
	}
}

// "[^1]: A note."
var footnote = pattern.New(`^\[(?P<label>\^[^\]]+)\]:`)

func footnoteAnchor(label string) string { return anchorOf("footnote " + label) }

func (w *writer) aside(label string, blocks []*outline.Block) {
	w.out.WriteString("<blockquote>")
	if label != "" {
		w.label(label)
	}
	w.around("", blocks, "</blockquote>")
}

func (w *writer) label(text string) {
	w.out.WriteString("<p><strong>" + html.EscapeString(text) + "</strong></p>\n")
}

// opening returns the first line of a block, with its marks.
func (w *writer) opening(b *outline.Block) string {
	return strings.TrimSpace(w.page.Text[b.Start:source.LineEnd(w.page.Text, b.Start)])
}
