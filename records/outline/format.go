package outline

import (
	"path"
	"strings"
	"unicode/utf8"
)

// A Format is a markup that a record may be written in.
type Format int

// The formats.
const (
	Unknown Format = iota
	Markdown
	Asciidoc
	RST
	TOML
)

// FormatOf tells a file's format by its extension.
func FormatOf(file string) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".markdown", ".mdx":
		return Markdown
	case ".adoc", ".asciidoc":
		return Asciidoc
	case ".rst":
		return RST
	case ".toml":
		return TOML
	}
	return Unknown
}

// IsPage reports whether the format is for prose, and not for data.
func (f Format) IsPage() bool { return f != Unknown && f != TOML }

// EarliestFence returns an offset of a text that no fenced code begins before, without parsing it.
func (f Format) EarliestFence(text string) int {
	if f == Asciidoc || f == RST {
		return 0
	}
	text, _, _ = strings.Cut(text, "```")
	text, _, _ = strings.Cut(text, "~~~")
	return len(text)
}

// Heading writes a heading.
func (f Format) Heading(level int, text string) string {
	switch f {
	case Asciidoc:
		return strings.Repeat("=", level) + " " + text
	case RST:
		underline := "-"
		if level == 1 {
			underline = "="
		}
		return text + "\n" + strings.Repeat(underline, max(3, utf8.RuneCountInString(text)))
	}
	return strings.Repeat("#", min(level, deepestHeading)) + " " + text
}

// Code writes a block of code.
func (f Format) Code(language string, lines ...string) string {
	switch f {
	case Asciidoc:
		return "[source," + language + "]\n----\n" + strings.Join(lines, "\n") + "\n----"
	case RST:
		return ".. code-block:: " + language + "\n\n   " + strings.Join(lines, "\n   ")
	}
	return "```" + language + "\n" + strings.Join(lines, "\n") + "\n```"
}
