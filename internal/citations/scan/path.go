package scan

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Path is a path or URL whose last element is named like a record.
type Path struct {
	source.Span
	Text   string // unescaped
	Name   records.Name
	Linked bool // it is the target of a link, and so relative to its page
}

// IsURL reports whether the path is on some site.
func (p Path) IsURL() bool { return strings.Contains(p.Text, "://") }

// Paths returns the paths and URLs of records, in order. One that says neither
// "adr" nor ".md" is found only by one of the needles. The caller must not alter the list.
func (f *File) Paths(needles ...string) []Path {
	if len(needles) > 0 {
		return f.findPaths(needles)
	}
	// An editor asks again after each edit to a record, and this saves a seventh of its work.
	return f.known.paths.Get(func() []Path { return f.findPaths(nil) })
}

func (f *File) findPaths(needles []string) []Path {
	var paths []Path
	readUpTo := 0 // docs/adr/0007-x.md has two marks, and is read once
	readAround := func(at int) {
		if at < readUpTo {
			return
		}
		word := f.wordAround(at)
		readUpTo = word.End
		if p, ok := f.pathIn(word, needles); ok {
			paths = append(paths, p)
		}
	}
	for _, at := range f.marks {
		readAround(at)
	}
	for _, needle := range needles {
		readUpTo = 0
		Occurrences(f.Text, needle, readAround)
	}
	slices.SortFunc(paths, func(a, b Path) int { return a.Start - b.Start })
	return slices.CompactFunc(paths, func(a, b Path) bool { return a.Start == b.Start })
}

const longestPath = 400

// inPath reports whether a byte may be part of a path that is written in running text.
func inPath(c byte) bool {
	switch c {
	case '"', '\'', '`', '<', '>', '(', ')', '[', ']', '{', '}', '|', ',', ';', '*', '\\':
		return false
	}
	return c > ' '
}

// wordAround returns the run of path characters around offset.
func (f *File) wordAround(offset int) source.Span {
	start, end := offset, offset
	for start > 0 && offset-start < longestPath && inPath(f.Text[start-1]) {
		start--
	}
	for end < len(f.Text) && end-offset < longestPath && inPath(f.Text[end]) {
		end++
	}
	return source.Span{Start: start, End: end}
}

func (f *File) inURL(offset int) bool {
	return strings.Contains(f.Text[f.wordAround(offset).Start:offset], "://")
}

// pathIn returns the path of a record that a word holds, if any.
func (f *File) pathIn(word source.Span, needles []string) (Path, bool) {
	written := f.Text[word.Start:word.End]
	if !strings.ContainsAny(strings.TrimRight(written, ".:"), "/.") {
		return Path{}, false // ADR-7 alone is an id
	}
	written = trimBeforePath(written)
	start := word.End - len(written)
	written, hasExtension := trimAfterPath(written)

	p := Path{Span: source.Span{Start: start, End: start + len(written)}, Text: written}
	if unescaped, err := url.PathUnescape(written); err == nil {
		p.Text = unescaped
	}
	file := p.Text
	if !hasExtension {
		if !isRecordRoute(p.Text) || f.isCutShort(p) {
			return Path{}, false
		}
		file += ".md"
	}
	name, ok := parseName(path.Base(file), needles)
	if !ok && hasExtension {
		name, ok = parseUnnumbered(file, needles)
	}
	if !ok || f.hasPlaceholder(p) {
		return Path{}, false
	}
	p.Name = name
	p.Linked = f.Prose && f.isLinkTarget(p.Start)
	return p, true
}

// parseName reads a file name as a record's. DR-006-cache.md is one only if "DR-" is among the needles.
func parseName(file string, needles []string) (records.Name, bool) {
	if name, ok := records.ParseName(file); ok || len(needles) == 0 {
		return name, ok
	}
	name, ok := naming.ParsePrefixed(file)
	return name, ok && slices.Contains(needles, name.Series+"-")
}

// parseUnnumbered reads a path such as adr/cache.md, which is a record's only if "adr/" is among the needles.
func parseUnnumbered(file string, needles []string) (records.Name, bool) {
	name, _ := naming.Unnumbered(path.Base(file))
	isInLog := slices.Contains(needles, path.Base(path.Dir(file))+"/")
	return name, isInLog && !naming.IsAboutFolder(path.Base(file)) && !tree.IsTemplate(strings.ToLower(name.ID))
}

// trimBeforePath drops what a word has before its path, as in
// "href=docs/0007-x.md", "@docs/0007-x.md" or "see:https://example.com/adr-7".
func trimBeforePath(word string) string {
	if i := strings.Index(word, "http"); i >= 0 && strings.Contains(word[i:], "://") {
		return word[i:]
	}
	stem, _, _ := strings.Cut(word, ".md") // the colon of 0007-x.md:12 is not a key's
	word = word[strings.LastIndexAny(stem, "=:")+1:]
	word = strings.TrimLeft(word, "@#!")
	return strings.TrimPrefix(word, "//") // a comment's opener
}

var recordExtension = lazy.Regexp(`\.(?:md|mdx|markdown|adoc|rst|toml)\b`)

// trimAfterPath drops a fragment or punctuation, as in "0007-x.md#context" or "adr/0007-x/.".
func trimAfterPath(word string) (trimmed string, hasExtension bool) {
	if extension := recordExtension().FindStringIndex(word); extension != nil {
		return word[:extension[1]], true
	}
	word, _, _ = strings.Cut(word, "#")
	return strings.TrimRight(word, "./:!?"), false
}

var otherFormat = lazy.Regexp(`(?i)\.(?:png|svg|jpe?g|gif|webp|pdf|ya?ml|json|txt|csv|drawio|puml|mmd)$`)

// isRecordRoute reports whether a path that lacks a record's extension still
// leads to one, as "/decisions/0007-cache" does on a site. Only the folder or
// the "adr-" tells it from words such as "and/3-way".
func isRecordRoute(route string) bool {
	folder := path.Base(path.Dir(route))
	inLogFolder := strings.HasSuffix(folder, "adr") || strings.HasSuffix(folder, "decisions") || naming.IsLog(folder)
	saysADR := strings.Contains(route, "/adr-") || strings.Contains(route, "/ADR-")
	return (inLogFolder || saysADR) && !otherFormat().MatchString(route)
}

// isCutShort reports whether a path goes on past where it was read: at the
// space of "[x](adr/0007 cache.md)", or the wildcard of "adr/00*".
func (f *File) isCutShort(p Path) bool {
	after := f.Text[p.End:]
	spaceInLink := strings.HasSuffix(f.Text[:p.Start], "](") && strings.HasPrefix(after, " ")
	hasWholeNumber := strings.HasSuffix(p.Text, "-") && strings.HasPrefix(after, "*") // adr/0007-*.md
	return spaceInLink || (startsWithAny(after, "*{<[") && !hasWholeNumber)
}

// hasPlaceholder reports whether part of a path is left open, as in
// "{root}/0007-x.md", "$DIR/0007-x.md" or "docs/.../0007-x.md".
func (f *File) hasPlaceholder(p Path) bool {
	hasVariable := strings.HasSuffix(f.Text[:p.Start], "}") || strings.Contains(p.Text, "$")
	hasEllipsis := strings.Contains(p.Text, "...") || strings.Contains(p.Text, "…")
	return hasVariable || hasEllipsis
}
