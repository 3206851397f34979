package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// Anchors is the places in a page that a link's fragment may name. Renderers
// disagree about punctuation, so a heading is known by its letters and digits alone.
type Anchors struct {
	text     string
	headings []string // by their letters and digits
}

var (
	// What a renderer adds of itself: "#top", "#L12", "#fn:1", "#:~:text=cache".
	builtInAnchor = pattern.New(`^(?:(?i:top|readme|toc|(?:table-of-)?contents?)$|L\d+|fn|footnote|:~:|[/!])`)

	// What brings in another page's headings: "--8<--", "{% include", "{{< readfile", "::: module", "import X from".
	inclusion = pattern.New(`(?m)--8<--|\{%|\{\{[<%#]|\{!|\{include\}` +
		`|^::: \w+\.|^import .* from |<!-- ?@?include|!INCLUDE`)

	// The "-1" of a second heading with the same words.
	repeatSuffix = pattern.New(`[-_]\d{1,2}$`)
)

// Anchors returns the anchors of a Markdown page.
func (p *Page) Anchors() *Anchors {
	a := &Anchors{text: p.Text}
	add := func(heading string) {
		// "<T>" is a tag, unless it is in backticks.
		a.headings = append(a.headings, letters(Plain(heading)), letters(heading))
	}
	for _, line := range Lines(p.Text, source.Span{End: p.Start}) {
		if title, ok := strings.CutPrefix(line.Text, "title:"); ok {
			add(title)
		}
	}
	for b := range p.All() {
		for _, line := range b.Lines {
			if b.Kind == Heading || (b.Kind == Paragraph && strings.Contains(line.Text, "</h")) {
				add(line.Text)
			}
		}
	}
	return a
}

// MayHave reports whether some renderer could give the page an anchor with that name.
func (a *Anchors) MayHave(fragment string) bool {
	fragment = strings.TrimPrefix(fragment, "user-content-")
	whole := letters(fragment)
	first := letters(repeatSuffix().ReplaceAllString(fragment, ""))
	if whole == "" || slices.Contains(a.headings, whole) {
		return true
	}
	for _, heading := range a.headings {
		if first == heading || isRenderedAs(heading, whole) {
			return true
		}
	}
	return builtInAnchor.Matches(fragment) || DeclaresAnchor(a.text, fragment) || inclusion.Matches(a.text)
}

// isRenderedAs allows for renderers that drop a heading's number, or drop or respell what is not ASCII.
func isRenderedAs(heading, fragment string) bool {
	if strings.TrimLeft(heading, "0123456789") == fragment {
		return true
	}
	isForeign := func(r rune) bool { return r > unicode.MaxASCII }
	if !strings.ContainsFunc(heading, isForeign) || strings.ContainsFunc(fragment, isForeign) {
		return false
	}
	rest := fragment
	for _, part := range strings.FieldsFunc(heading, isForeign) {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return len(fragment) <= len(heading)
}

// DeclaresAnchor reports whether a page names an anchor outright: `<a id="x">`, "{#x}", "{: #x }" or "(x)=".
func DeclaresAnchor(text, name string) bool {
	text = strings.ToLower(text)
	name = strings.ToLower(name)
	forms := []string{`="%"`, `='%'`, "id=%", "name=%", "{#%}", "{#% ", " #%}", " #% }", " #% .", "#% */}", "(%)="}
	return slices.ContainsFunc(forms, func(form string) bool {
		return strings.Contains(text, strings.Replace(form, "%", name, 1))
	})
}

// letters keeps the letters and digits of text, in lower case.
func letters(text string) string { return strings.Join(Words(text), "") }
