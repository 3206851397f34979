package render

// This file writes the blocks of an outline. What it writes is not yet safe.

import (
	"bufio"
	"bytes"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// sectionLevel is that of the main sections, below the one heading of the page around them.
const sectionLevel = 2

// A writer writes one page.
type writer struct {
	page     *outline.Page
	out      bytes.Buffer
	buffered *bufio.Writer // around out, or goldmark would make one for each node

	references  parser.Context // the labels that the page defines for its links
	definitions map[int]bool   // the lines that do so, by their ends

	hidden   map[*outline.Block]bool // what the page around it says already
	topLevel int                     // of the headings that are shown
	anchors  map[string]int          // how often each was used
	contents []Heading
}

func newWriter(page *outline.Page, title string) *writer {
	w := &writer{
		page:        page,
		references:  parser.NewContext(),
		definitions: map[int]bool{},
		hidden:      titleBlocks(page, title),
		anchors:     map[string]int{},
	}
	w.buffered = bufio.NewWriter(&w.out)
	w.readDefinitions()
	for b := range page.All() {
		if b.Kind == outline.Heading && !w.hidden[b] && (w.topLevel == 0 || b.Level < w.topLevel) {
			w.topLevel = b.Level
		}
	}
	return w
}

// titleBlocks returns the heading that gives a page's title. In TOML, it returns the keys that name and date it.
func titleBlocks(page *outline.Page, title string) map[*outline.Block]bool {
	found := map[*outline.Block]bool{}
	if page.Format == outline.TOML {
		inHeader := false
		for _, b := range page.Blocks {
			if b.Kind == outline.Heading {
				inHeader = slices.Contains([]string{"id", "number", "title", "date"}, b.Text())
			}
			found[b] = inHeader
		}
		return found
	}
	var headings []*outline.Block
	for b := range page.All() {
		if b.Kind == outline.Heading {
			headings = append(headings, b)
		}
	}
	if len(headings) > 0 {
		first := headings[0]
		hasPeer := slices.ContainsFunc(headings[1:], func(b *outline.Block) bool { return b.Level == 1 })
		saysTitle := title != "" && strings.HasSuffix(outline.Slug(first.Text()), outline.Slug(title))
		found[first] = saysTitle || (first.Level == 1 && !hasPeer)
	}
	return found
}

func (w *writer) blocks(list []*outline.Block) {
	for len(list) > 0 {
		if rows, length := w.tableAt(list); length > 0 {
			w.table(rows)
			list = list[length:]
			continue
		}
		if !w.hidden[list[0]] {
			w.block(list[0])
		}
		list = list[1:]
	}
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
		w.blocks(b.Children)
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
	if w.page.Format == outline.TOML && b.Level == sectionLevel {
		text = capitalised(strings.ReplaceAll(text, "_", " "))
	}
	anchor := outline.Slug(outline.Plain(text))
	if declared != "" {
		anchor = outline.Slug(declared)
	}
	if w.anchors[anchor]++; w.anchors[anchor] > 1 {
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
	fmt.Fprintf(&w.out, `<pre data-language="%s"><code>%s</code></pre>`,
		html.EscapeString(b.Language), html.EscapeString(text))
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
	opening := w.opening(b)
	var label string
	switch {
	case w.page.Format == outline.RST && strings.HasPrefix(opening, ".."):
		name, argument, isDirective := strings.Cut(strings.TrimLeft(opening, ". "), "::")
		if name == "image" || name == "figure" {
			fmt.Fprintf(&w.out, `<p><img src="%s" alt=""></p>`, html.EscapeString(strings.TrimSpace(argument)))
			return
		}
		if isDirective {
			label = capitalised(name)
		} else if strings.HasPrefix(name, "_") && strings.HasSuffix(name, ":") {
			return // a target for links, which has no text
		}
	case w.page.Format == outline.RST || strings.HasPrefix(opening, ">"):
	case strings.HasPrefix(opening, "["):
		label, _, _ = strings.Cut(opening, ":")
	default: // `!!! note "Why"`
		kind, title, hasTitle := strings.Cut(strings.TrimLeft(opening, "!?=+ "), `"`)
		label = capitalised(kind)
		if hasTitle {
			label = strings.TrimSuffix(title, `"`)
		}
	}
	w.out.WriteString("<blockquote>")
	if label != "" {
		w.out.WriteString("<p><strong>" + html.EscapeString(label) + "</strong></p>")
	}
	w.around("", b.Children, "</blockquote>")
}

// opening returns the first line of a block, with its marks.
func (w *writer) opening(b *outline.Block) string {
	return strings.TrimSpace(w.page.Text[b.Start:source.LineEnd(w.page.Text, b.Start)])
}

func capitalised(text string) string {
	for _, first := range text {
		return strings.ToUpper(string(first)) + strings.TrimPrefix(text, string(first))
	}
	return ""
}
