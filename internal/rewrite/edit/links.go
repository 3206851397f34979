package edit

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records/source"
)

// urlEscapes hides the characters that would end a Markdown link or a table's cell.
var urlEscapes = strings.NewReplacer(
	"%", "%25", " ", "%20", "#", "%23", "?", "%3F",
	"(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C",
)

// Link returns the target of a link from one file to another.
func Link(from, to string) string { return urlEscapes.Replace(tree.Relative(path.Dir(from), to)) }

// Relink returns the edits that keep a page's links right when a file has moved.
// If the page is that file, those are all its relative links.
func Relink(page *source.File, from, to string) []source.Edit {
	oldPath := page.Path
	if page.Path == to {
		oldPath = from
	}
	pageMoved := oldPath != page.Path
	dir, oldDir := path.Dir(page.Path), path.Dir(oldPath)
	ext := path.Ext(from)

	var edits []source.Edit
	for _, span := range relativeLinks(page) {
		written := page.Text[span.Start:span.End]
		name, err := url.PathUnescape(written)
		if err != nil {
			name = written
		}
		target := path.Join(oldDir, name)
		switch {
		case target == from:
			target = to
		case target+ext == from: // a site's route: [a](0001-a)
			target = strings.TrimSuffix(to, ext)
		case !pageMoved:
			continue
		}

		link := tree.Relative("/"+dir, "/"+target)
		keepsSpaces := !IsMarkdown(page.Path) && strings.Contains(written, " ")
		if !keepsSpaces {
			link = urlEscapes.Replace(link)
		}
		if strings.HasPrefix(target, "../") { // out of the repository: [a](../../issues/1)
			link = tree.Relative(dir, oldDir) + "/" + written
		} else if strings.HasSuffix(written, "/") {
			link += "/"
		}
		if strings.HasPrefix(written, "./") && !strings.HasPrefix(link, "../") {
			link = "./" + link
		}
		edits = append(edits, replace(span.Start, span.End, link))
	}
	return edits
}

var (
	// "<<0007-x.adoc#scope,the scope>>".
	asciiDocLink = lazy.Regexp(`<<(?P<target>[^\s,#>]+\.adoc)`)

	rstLink = lazy.Regexp(`(?m)` +
		"<(?P<target>[^<>#`\\n]+)[^<>`\\n]*>`_" + // `the cache <0007-x.rst>`_
		"|:(?:doc|download):`(?:[^<`]*<)?(?P<target>[^<>`\\n]+)>?`" + // :doc:`0007-x`
		`|^[ \t]*\.\. +(?:\|[^|\n]+\| +)?(?:image|figure|include|literalinclude):: +(?P<target>[^\s<]\S*)` +
		`|^\.\. _[^:\n]+: +(?P<target>[^\s#]*[./][^\s#]*)`) // ".. _cache: 0007-x.rst"

	// A table of contents, and each entry in it: "   0007-x" or "   The cache <0007-x>".
	rstContents = lazy.Regexp(`(?m)^\.\. toctree::.*\n(?P<target>(?:[ \t]+.*\n?|\n)*)`)
	rstEntry    = lazy.Regexp(`(?m)^[ \t]+(?:[^:\s].*<(?P<target>[^>\n]+)>|(?P<target>[^:\s*][^\s*]*))[ \t]*$`)
)

// relativeLinks returns the paths in a page that start from its own folder, in any markup.
func relativeLinks(page *source.File) []source.Span {
	whole := source.Span{End: len(page.Text)}
	var spans []source.Span
	switch strings.ToLower(path.Ext(page.Path)) {
	case ".adoc", ".asciidoc":
		spans = targets(asciiDocLink(), page.Text, whole)
	case ".rst":
		spans = targets(rstLink(), page.Text, whole)
		for _, contents := range targets(rstContents(), page.Text, whole) {
			spans = append(spans, targets(rstEntry(), page.Text, contents)...)
		}
	}
	spans = slices.DeleteFunc(spans, func(s source.Span) bool {
		target := page.Text[s.Start:s.End]
		return strings.HasPrefix(target, "/") || strings.ContainsAny(target, ":{") || target == "self"
	})
	spans = append(spans, outline.RelativeLinks(page.Text)...)
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return slices.Compact(spans)
}

// targets returns what the groups named "target" match in a part of a text.
func targets(re *regexp.Regexp, text string, part source.Span) []source.Span {
	var spans []source.Span
	for _, m := range re.FindAllStringSubmatchIndex(text[part.Start:part.End], -1) {
		for group, name := range re.SubexpNames() {
			if start, end := m[2*group], m[2*group+1]; name == "target" && start < end {
				spans = append(spans, source.Span{Start: part.Start + start, End: part.Start + end})
			}
		}
	}
	return spans
}
