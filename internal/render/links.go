package render

// This file gives sanitised HTML its links and images.

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/adrvet/adrvet/records/outline"
)

// A linker walks a page once.
type linker struct {
	targets   Targets
	imagePath func(written string) string
	text      strings.Builder
	anchors   map[string]bool // those that are taken
}

func (l *linker) children(parent *html.Node, mayLink bool) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.Type == html.TextNode:
			l.text.WriteString(n.Data + " ")
			if mayLink {
				l.mentions(n)
			}
		case n.DataAtom == atom.Img:
			l.image(n, mayLink)
		case n.DataAtom == atom.A:
			isLink := l.link(n)
			l.children(n, mayLink && !isLink)
		default:
			l.anchor(n, take(n, "id"))
			l.children(n, mayLink && n.DataAtom != atom.Pre)
		}
	}
}

// anchor names an element, unless an earlier one has that name, as an anchor above a heading may.
func (l *linker) anchor(n *html.Node, name string) {
	if name != "" && !l.anchors[name] {
		l.anchors[name] = true
		n.Attr = append(n.Attr, html.Attribute{Key: "id", Val: name})
	}
}

// link gives a link its address. One that leads nowhere is left as text.
func (l *linker) link(n *html.Node) (isLink bool) {
	if name := cmp.Or(take(n, "id"), take(n, "name")); name != "" {
		l.anchor(n, anchorOf(name))
	}
	target := addressOf(n, "href")
	var address string
	switch {
	case target.IsAbs():
		address = target.String()
	case target.Path != "":
		if address = l.targets.Link(target.Path); address != "" && target.Fragment != "" {
			address += "#" + anchorFor(target, address)
		}
	case target.Fragment != "":
		address = "#" + anchorFor(target, "")
	}
	if address != "" {
		n.Attr = append(n.Attr, html.Attribute{Key: "href", Val: address})
	}
	return address != ""
}

// anchorFor respells a fragment as our own headings are spelt, unless it is for another site.
func anchorFor(target *url.URL, address string) string {
	if strings.Contains(address, "://") {
		return target.EscapedFragment()
	}
	return anchorOf(target.Fragment)
}

// anchorOf drops punctuation as GitHub does, so that a link that was written for GitHub finds its heading.
func anchorOf(text string) string {
	return outline.Slug(strings.Map(func(r rune) rune {
		if r != '-' && r != '_' && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			return -1
		}
		return r
	}, text))
}

// addressOf takes an attribute that holds one. Opened from the disk, "//host" would be a share on that host.
func addressOf(n *html.Node, key string) *url.URL {
	address, err := url.Parse(take(n, key))
	if err != nil {
		return &url.URL{}
	}
	if address.Host != "" && address.Scheme == "" {
		address.Scheme = "https"
	}
	return address
}

// image shows an image of the repository. Any other becomes its description, so that the page fetches nothing.
func (l *linker) image(n *html.Node, mayLink bool) {
	target := addressOf(n, "src")
	isRemote := target.IsAbs()
	if !isRemote && target.Path != "" {
		if address := l.targets.Image(l.imagePath(target.Path)); address != "" {
			n.Attr = append(n.Attr, html.Attribute{Key: "src", Val: address})
			return
		}
	}
	description := textNode("[image: " + cmp.Or(take(n, "alt"), path.Base(cmp.Or(target.Path, "left out"))) + "]")
	if isRemote && mayLink {
		description = linkNode(description, html.Attribute{Key: "href", Val: target.String()})
	}
	n.Parent.InsertBefore(description, n)
	n.Parent.RemoveChild(n)
}

// mentions makes links of the parts of a text that name other pages.
func (l *linker) mentions(n *html.Node) {
	done := 0
	for _, m := range l.targets.Mentions(n.Data) {
		if m.Start < done {
			continue
		}
		href, title := html.Attribute{Key: "href", Val: m.Address}, html.Attribute{Key: "title", Val: m.Title}
		n.Parent.InsertBefore(textNode(n.Data[done:m.Start]), n)
		n.Parent.InsertBefore(linkNode(textNode(n.Data[m.Start:m.End]), href, title), n)
		done = m.End
	}
	n.Data = n.Data[done:]
}

// take removes an attribute, and returns its value.
func take(n *html.Node, key string) (value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
		if a.Key == key {
			value = a.Val
		}
		return a.Key == key
	})
	return value
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func linkNode(content *html.Node, attributes ...html.Attribute) *html.Node {
	link := &html.Node{Type: html.ElementNode, Data: "a", DataAtom: atom.A, Attr: attributes}
	link.AppendChild(content)
	return link
}
