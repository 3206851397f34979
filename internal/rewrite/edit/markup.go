package edit

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// IsMarkdown reports whether a file's name says that it is Markdown.
func IsMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(file)))
}

func isRST(file string) bool { return strings.EqualFold(path.Ext(file), ".rst") }

// isTOML reports whether the whole record is TOML.
func isTOML(r *records.Record) bool { return strings.HasSuffix(strings.ToLower(r.Path), ".toml") }

// Heading writes a heading in the markup of a file.
func Heading(file string, level int, text string) string {
	switch strings.ToLower(path.Ext(file)) {
	case ".adoc", ".asciidoc":
		return strings.Repeat("=", level) + " " + text
	case ".rst":
		underline := "-"
		if level == 1 {
			underline = "="
		}
		return text + "\n" + strings.Repeat(underline, max(3, utf8.RuneCountInString(text)))
	}
	return strings.Repeat("#", min(level, 6)) + " " + text
}

// HeadingEnd returns the end of the heading at an offset, with any underline.
func (e *Record) HeadingEnd(at int) int {
	text := e.File.Text
	end := source.LineEnd(text, at)
	if end < len(text) && outline.IsRule(text[end+1:source.LineEnd(text, end+1)]) {
		return source.LineEnd(text, end+1)
	}
	return end
}

// headerEnd returns the end of the text before the first section.
func (e *Record) headerEnd() int {
	lines := outline.Prose(e.File.Text[:e.Body.End], e.Body.Start)
	end := e.Body.End
	for i, line := range lines {
		if level, _ := outline.HeadingAt(lines, i); level > 0 && line.Start > e.Heading.Pos.Offset {
			end = line.Start
			break
		}
	}
	return len(strings.TrimRight(e.File.Text[:end], "\n"))
}

// sectionLevel returns the level of the record's own sections.
func (e *Record) sectionLevel() int {
	if e.Shared {
		return e.Headings()[0].Level + 1
	}
	return 2
}

// paragraphEnd returns the end of the last line before a blank one or a heading.
func (e *Record) paragraphEnd(at int) int {
	text := e.File.Text[:e.Body.End]
	end := source.LineEnd(text, at)
	for end+1 < len(text) {
		nextEnd := source.LineEnd(text, end+1)
		next := text[end+1 : nextEnd]
		if strings.TrimSpace(next) == "" || next[0] == '#' {
			break
		}
		end = nextEnd
	}
	return end
}
