package outline

// This file finds what lies within a block: links and spans of code.

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// A Link is a link or an image, or the definition of a link's label.
type Link struct {
	Target  Line   // as it is written, with any query and fragment
	Defines string // the label of "[label]: target"
	InTag   bool   // it is an attribute in HTML
}

// "https://example.com", "/a.md", "{{ site }}/a.md", or nothing.
var notRelative = pattern.New(`^(?:[a-zA-Z][\w+.-]*:|[/{$]|$)`)

// Path returns the target without its query or fragment, if it starts from the page's own folder.
func (l Link) Path() (path Line, isRelative bool) {
	path = l.Target
	path.Text = path.Text[:strings.IndexAny(path.Text+"#", "#?")]
	return path, !notRelative.Matches(path.Text)
}

// Links returns the links of a page, in order. What looks like one in code or in a comment is none.
func (p *Page) Links() []Link {
	var links []Link
	for b := range p.All() {
		switch {
		case b.Kind == Code || b.Kind == Comment:
		case p.Format == RST:
			links = append(links, p.rstLinks(b)...)
		case p.Format == Asciidoc:
			links = append(links, p.matchedLinks(asciidocLink, b)...)
		}
		links = append(links, p.markdownLinks(b)...) // people write these in every format
	}
	slices.SortFunc(links, func(a, b Link) int { return a.Target.Start - b.Target.Start })
	return links
}

var (
	// "[label]: a.md", `[label]: <a.md> "A title"`.
	definition = pattern.New(`^\[(?P<label>[^\]^][^\]]*)\]:\s*<?(?P<target>[^\s<>]+)>?(?: +["'(].*)?$`)

	// `<img src="a.png">`.
	tagLink = pattern.New(`\b(?:href|src)=["'](?P<target>[^"']+)`)

	asciidocLink = pattern.New(`\b(?:link|xref|image|include)::?(?P<target>[^\s\[]+)\[` + // "xref:a.adoc[text]"
		`|<<(?P<target>[^\s,#>]+\.adoc[^\s,>]*)`) // "<<a.adoc#scope,text>>"

	rstLink = pattern.New("<(?P<target>[^<>`\\n]+)>`_" + // `text <a.rst>`_
		"|:(?:doc|download):`(?:[^<`]*<)?(?P<target>[^<>`\\n]+)>?`" + // :doc:`a`
		`|^_[^:\n]+: +(?P<target>[^\s#]*[./]\S*)`) // ".. _label: a.rst"

	// An entry of a table of contents: "a" or "The cache <a>".
	contentsEntry = pattern.New(`^(?:[^:].*<(?P<target>[^>]+)>|(?P<target>[^:\s*][^\s*]*))$`)
)

func (p *Page) markdownLinks(b *Block) []Link {
	var links []Link
	p.walkInline(b, func(text string) bool { return strings.Contains(text, "](") || strings.Contains(text, "<") },
		func(n ast.Node, piece Line) { links = append(links, linksOf(n, piece)...) })
	if b.Kind != Paragraph {
		return links
	}
	for _, line := range b.Lines {
		if m, ok := definition.Find(line.Text); ok {
			links = append(links, Link{Target: targetOf(m, line), Defines: m.Group("label")})
		}
	}
	return links
}

func linksOf(n ast.Node, piece Line) []Link {
	var destination []byte
	switch n := n.(type) {
	case *ast.Link:
		destination = n.Destination
	case *ast.Image:
		destination = n.Destination
	case *ast.RawHTML:
		start, end := n.Segments.At(0).Start, n.Segments.At(n.Segments.Len()-1).Stop
		tag := Line{Start: piece.Start + start, Text: piece.Text[start:end]}
		if m, ok := tagLink.Find(tag.Text); ok && !strings.HasPrefix(tag.Text, commentOpener) {
			return []Link{{Target: targetOf(m, tag), InTag: true}}
		}
	}
	if len(destination) == 0 {
		return nil
	}
	// goldmark gives no position for a destination, but gives a slice of the text that it was handed.
	start := len(piece.Text) - cap(destination)
	return []Link{{Target: Line{Start: piece.Start + start, Text: string(destination)}}}
}

func (p *Page) rstLinks(b *Block) []Link {
	m, isDirective := directive.Find(p.Text[b.Start:source.LineEnd(p.Text, b.Start)])
	if b.Kind != Quote || !isDirective || b.Opening() == nil {
		return p.matchedLinks(rstLink, b)
	}
	var links []Link
	switch m.Group("name") {
	case "image", "figure", "include", "literalinclude":
		if file := b.Opening().Lines[0]; !opensWithAny(file.Text, "<") {
			links = append(links, Link{Target: file})
		}
	case "toctree":
		for _, line := range Lines(p.Text, source.Span{Start: b.Start + m.End, End: b.End}) {
			if entry, ok := contentsEntry.Find(line.Trimmed().Text); ok && entry.Group("target") != "self" {
				links = append(links, Link{Target: targetOf(entry, line.Trimmed())})
			}
		}
	}
	return links
}

func (p *Page) matchedLinks(form pattern.Pattern, b *Block) []Link {
	if len(b.Lines) == 0 {
		return nil
	}
	text := p.written(b)
	var links []Link
	for _, m := range form.FindAll(text.Text) {
		links = append(links, Link{Target: targetOf(m, text)})
	}
	return links
}

func targetOf(m pattern.Match, in Line) Line {
	span, _ := m.GroupSpan("target")
	return Line{Start: in.Start + span.Start, Text: m.Group("target")}
}

// CodeSpans returns what stands between backticks in a page's text, in order.
func (p *Page) CodeSpans() []Line {
	var spans []Line
	add := func(n ast.Node, piece Line) {
		if n.Kind() == ast.KindCodeSpan && n.HasChildren() {
			start, end := n.FirstChild().(*ast.Text).Segment.Start, n.LastChild().(*ast.Text).Segment.Stop
			spans = append(spans, Line{Start: piece.Start + start, Text: piece.Text[start:end]})
		}
	}
	for b := range p.All() {
		p.walkInline(b, func(text string) bool { return strings.Contains(text, "`") }, add)
	}
	return spans
}

var inlineParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 0),
		util.Prioritized(parser.NewLinkParser(), 1),
		util.Prioritized(parser.NewRawHTMLParser(), 2),
	),
)

// walkInline parses the text of a block, if it may hold what is wanted, and visits each node.
func (p *Page) walkInline(b *Block, isWanted func(string) bool, visit func(n ast.Node, piece Line)) {
	if b.Kind == Code || len(b.Lines) == 0 {
		return
	}
	for _, piece := range pieces(p.written(b)) {
		if !isWanted(piece.Text) {
			continue
		}
		root := inlineParser.Parse(gtext.NewReader(slices.Clip([]byte(piece.Text))))
		_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns only our errors
			if entering {
				visit(n, piece)
			}
			return ast.WalkContinue, nil
		})
	}
}

// written returns a block's own text as it stands in the page.
func (p *Page) written(b *Block) Line {
	span := spanOf(b.Lines)
	return Line{Start: span.Start, Text: p.Text[span.Start:min(span.End, p.End)]}
}

// pieces cuts a long text, where it can at a line end or a space, since unclosed links take goldmark quadratic time.
func pieces(text Line) []Line {
	const longest = 4096
	var all []Line
	for len(text.Text) > longest {
		end := strings.LastIndexByte(text.Text[:longest], '\n') + 1
		if end == 0 {
			end = strings.LastIndexByte(text.Text[:longest], ' ') + 1
		}
		if end == 0 {
			end = longest
		}
		all = append(all, Line{Start: text.Start, Text: text.Text[:end]})
		text = text.From(text.Start + end)
	}
	return append(all, text)
}
