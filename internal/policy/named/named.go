// Package named finds the paths and the declarations that a record names, in backticks or in links.
package named

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Kind is what a name stands for, and how it is written.
type Kind int

// The kinds.
const (
	Identifier Kind = iota
	Path            // in backticks
	Link            // the target of a link
)

// A Name is one place where a record names something in the code.
type Name struct {
	source.Span
	Kind Kind
	Text string // a path is unescaped, and has no closing slash
}

// In returns the names in a record's prose, in order. Code blocks and comments name nothing.
func In(r *records.Record) []Name {
	page := r.Outline()
	if page.Format == outline.TOML {
		return nil // an escape would put a name's span out, and a fix writes there
	}
	var names []Name
	for _, code := range page.CodeSpans() {
		names = append(names, inCode(code)...)
	}
	for _, link := range page.Links() {
		target, isRelative := link.Path()
		target.Text = strings.TrimRight(target.Text, "/")
		if text, err := url.PathUnescape(target.Text); isRelative && err == nil && text != "" {
			names = append(names, Name{Span: target.Span(), Kind: Link, Text: text})
		}
	}
	slices.SortFunc(names, func(a, b Name) int { return a.Start - b.Start })
	return names
}

// Anchors returns the folders from which a path in a record may start, the likeliest first.
func (n Name) Anchors(r *records.Record) []string {
	page := path.Dir(r.Path)
	switch {
	case n.Kind == Identifier:
		return nil
	case n.Kind == Link, strings.HasPrefix(n.Text, "../"):
		return []string{page}
	}
	return slices.Compact([]string{path.Clean(r.Log.Root), ".", page})
}

var (
	// "store/disk.go", "store/", "app/jobs.py:run_all", "app/jobs.py::Worker.run", "store/disk.go:12-40"
	pathWithPlace = pattern.New(`^(?P<path>[\pL\pN_.@][\pL\pN_.@+\[\]/-]*)(?:(?:::?|#)(?P<place>[\w.:,–-]+)(?:\(.*)?)?$`)

	// "openStore", "Store.open()", "store::open(path)", "*Store", "@retry_later"
	reference = pattern.New(`^[*&@.]?(?P<names>\w+(?:(?:\.|::|#)\w+)*)(?:\(.*\))?$`)

	// "README.md" or "go.mod", and not "store.Open" or "config.example"
	commonFile = lazy.Regexp(`\.(?:[a-z]{1,2}|mdx|json|ya?ml|toml|txt|html|css|mod|lock)$`)
)

// isFileName tells "disk.go" from "store.Open". An extension is in lower case, so "store.Swift" is none.
func isFileName(name string) bool {
	extension := path.Ext(name)
	isProgram := lang.Of(name).Kind == lang.Program && extension == strings.ToLower(extension)
	return isProgram || commonFile().MatchString(name)
}

// inCode returns the names in one code span.
func inCode(code outline.Line) []Name {
	match, _ := pathWithPlace.Find(code.Text)
	file := group(code, match, "path")
	if !strings.Contains(file.Text, "/") && !isFileName(file.Text) {
		match, _ := reference.Find(code.Text)
		return identifiers(group(code, match, "names"))
	}
	file.Text = strings.TrimRight(file.Text, "/")
	name := Name{Span: source.Span{Start: file.Start, End: file.End()}, Kind: Path, Text: file.Text}
	return append([]Name{name}, identifiers(group(code, match, "place"))...)
}

// group returns the text of a match's group, which is empty if either is missing.
func group(code outline.Line, match pattern.Match, name string) outline.Line {
	span, _ := match.GroupSpan(name)
	return outline.Line{Start: code.Start + span.Start, Text: match.Group(name)}
}

// identifiers returns the words of a reference that could only be code.
func identifiers(code outline.Line) (names []Name) {
	for start, end := range Words(code.Text) {
		if word := code.Text[start:end]; IsDistinctive(word) {
			span := source.Span{Start: code.Start + start, End: code.Start + end}
			names = append(names, Name{Span: span, Kind: Identifier, Text: word})
		}
	}
	return names
}

// IsDistinctive reports whether a word has an underscore or a capital: "open_store" and "Store", but not "store".
func IsDistinctive(word string) bool {
	const shortest = 4
	startsWithDigit := '0' <= word[0] && word[0] <= '9'
	isPlain := !strings.Contains(word, "_") && word == strings.ToLower(word)
	return len(word) >= shortest && !startsWithDigit && !isPlain
}
