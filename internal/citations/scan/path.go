package scan

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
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

const longestPath = 400

func inPath(c byte) bool {
	switch c {
	case '"', '\'', '`', '<', '>', '(', ')', '[', ']', '{', '}', '|', ',', ';', '*', '\\':
		return false
	}
	return c > ' '
}

// token returns the run of path characters around offset.
func (f *File) token(offset int) source.Span {
	s := source.Span{Start: offset, End: offset}
	for s.Start > 0 && offset-s.Start < longestPath && inPath(f.Text[s.Start-1]) {
		s.Start--
	}
	for s.End < len(f.Text) && s.End-offset < longestPath && inPath(f.Text[s.End]) {
		s.End++
	}
	return s
}

func (f *File) inURL(offset int) bool {
	return strings.Contains(f.Text[f.token(offset).Start:offset], "://")
}

var (
	pathEnd     = lazy.Regexp(`\.(?:md|mdx|markdown|adoc|rst|toml)\b`)
	otherFormat = lazy.Regexp(`(?i)\.(?:png|svg|jpe?g|gif|webp|pdf|ya?ml|json|txt|csv|drawio|puml|mmd)$`)
)

// Paths returns the paths and URLs of records, in order. One that says neither
// "adr" nor ".md" is found only by one of the needles.
func (f *File) Paths(needles ...string) []Path {
	var paths []Path
	done := 0
	try := func(at int) {
		if at < done {
			return
		}
		s := f.token(at)
		// ADR-7 alone is an id.
		if done = s.End; strings.ContainsAny(strings.TrimRight(f.Text[s.Start:s.End], ".:"), "/.") {
			if p, ok := f.pathIn(s); ok {
				paths = append(paths, p)
			}
		}
	}
	f.marked("", try)
	for _, needle := range needles {
		done = 0
		Occurrences(f.Text, needle, try)
	}
	slices.SortFunc(paths, func(a, b Path) int { return a.Start - b.Start })
	return slices.CompactFunc(paths, func(a, b Path) bool { return a.Start == b.Start })
}

func (f *File) pathIn(s source.Span) (Path, bool) {
	text := f.Text[s.Start:s.End]
	if i := strings.Index(text, "http"); i >= 0 && strings.Contains(text[i:], "://") {
		text = text[i:]
	} else {
		stem, _, _ := strings.Cut(text, ".md")
		text = strings.TrimLeft(text[strings.LastIndexAny(stem, "=:")+1:], "@#!")
		text = strings.TrimPrefix(text, "//") // a comment mark
	}
	s.Start = s.End - len(text)
	var file string
	if m := pathEnd().FindStringIndex(text); m != nil {
		text, file = text[:m[1]], text[:m[1]]
	} else {
		text, _, _ = strings.Cut(text, "#")
		text = strings.TrimRight(text, "./:!?")
		file = text + ".md"
	}
	s.End = s.Start + len(text)
	if unescaped, err := url.PathUnescape(text); err == nil {
		text, file = unescaped, unescaped+file[s.End-s.Start:]
	}
	name, ok := records.ParseName(path.Base(file))
	if ok && file != text { // with no extension, only a folder tells a path from words
		dir := path.Base(path.Dir(text))
		ok = strings.Contains(text, "/adr-") || strings.Contains(text, "/ADR-") || strings.HasSuffix(dir, "adr") || strings.HasSuffix(dir, "decisions")
		cutShort := strings.HasSuffix(f.Before(s.Start, 2), "](") && strings.HasPrefix(f.Text[s.End:], " ")
		ok = ok && !cutShort && !otherFormat().MatchString(text)
	}
	before := f.Before(s.Start, 4)
	// A path with a variable or a wildcard in it is not whole.
	whole := !strings.HasSuffix(before, "}") && !strings.Contains(text, "$") && !strings.Contains(text, "...") && !strings.Contains(text, "…") &&
		(s.End == len(f.Text) || file == text || !strings.ContainsAny(f.Text[s.End:s.End+1], "*{<["))
	linked := strings.HasSuffix(before, "](") || strings.HasSuffix(before, "](<") || strings.HasSuffix(before, "]: ")
	return Path{s, text, name, linked && f.Prose}, ok && whole
}

var (
	linkTail   = lazy.Regexp(`^[^\[\]\n]*\](?:\(<?([^)\s>]*)|\[([^\]]*)\]|)`)
	definition = lazy.Regexp(`^[\s/#*]*\[([^\]]+)\]:\s*<?([^\s>]+)`)
)

// linkAround returns the target of the link whose text holds s, inline or by label.
func (f *File) linkAround(s source.Span) string {
	before := f.Before(s.Start, 120)
	open := strings.LastIndexAny(before, "[]")
	if open < 0 || before[open] != '[' {
		return ""
	}
	m := linkTail().FindStringSubmatch(f.Text[s.End:min(len(f.Text), s.End+longestPath)])
	if m == nil {
		return ""
	}
	if m[1] != "" {
		return m[1]
	}
	label := m[2]
	if label == "" {
		label, _, _ = strings.Cut(f.Text[s.Start-len(before)+open+1:], "]")
	}
	return f.labels()[strings.ToLower(label)]
}

func (f *File) readLabels() map[string]string {
	labels := map[string]string{}
	Occurrences(f.Text, "]:", func(at int) {
		line := f.Before(at, 200) + f.Text[at:min(len(f.Text), at+longestPath)]
		if m := definition().FindStringSubmatch(line); m != nil && strings.ContainsAny(m[2], "/.") {
			labels[strings.ToLower(m[1])] = m[2]
		}
	})
	return labels
}
