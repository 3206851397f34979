package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// Inline markup is most of the cost of a parse, and headings need none.
var blocks = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))

// Headings returns the headings of text[start:], as CommonMark reads them.
func Headings(text string, start int) []source.Heading {
	data := flatten(text[start:])
	var headings []source.Heading
	var open []int
	for n := blocks.Parse(gtext.NewReader(data)).FirstChild(); n != nil; n = n.NextSibling() {
		h, ok := n.(*ast.Heading)
		if !ok || h.Lines().Len() == 0 {
			continue
		}
		first, last := start+h.Lines().At(0).Start, start+h.Lines().At(h.Lines().Len()-1).Stop
		begin, body := source.LineBegin(text, first), source.LineEnd(text, max(first, last-1))
		if !strings.Contains(text[begin:first], "#") && body < len(text) {
			body = source.LineEnd(text, body+1) // past the underline
		}
		for ; len(open) > 0 && headings[open[len(open)-1]].Level >= h.Level; open = open[:len(open)-1] {
			headings[open[len(open)-1]].End = begin
		}
		open = append(open, len(headings))
		headings = append(headings, source.Heading{Span: source.Span{Start: begin, End: len(text)}, Level: h.Level, Text: Plain(text[first:last]), Body: min(body+1, len(text))})
	}
	return headings
}

// flatten blanks absurdly deep quote and list marks, on which a parse takes quadratic time.
func flatten(text string) []byte {
	const deepest = 120
	data := []byte(text)
	for line := range all(text, 0) {
		if len(line.Text)-len(strings.TrimLeft(line.Text, " \t>-+*0123456789.)")) > deepest && strings.Trim(line.Text, "-") != "" {
			copy(data[line.Start:], strings.Repeat(" ", len(line.Text)))
		}
	}
	return data
}

var (
	linkMarkup = lazy.Regexp(`!?\[([^\]]*)\]\([^)]*\)|</?[a-z]+\b[^>]*>|\s*\{#[^}]*\}`)
	emphasis   = strings.NewReplacer("**", "", "`", "")
)

// Plain strips links, tags and emphasis from a line.
func Plain(text string) string {
	if strings.ContainsAny(text, "[<{") {
		text = linkMarkup().ReplaceAllString(text, "$1")
	}
	return strings.Join(strings.Fields(emphasis.Replace(text)), " ")
}

// Slug reduces text to its lower-case words, joined by hyphens.
func Slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "-")
}

// HeadingAt reads lines[i] as a heading in Markdown, AsciiDoc or
// reStructuredText. The level is 0 for any other line.
func HeadingAt(lines []Line, i int) (level int, text Line) {
	line := lines[i]
	rest := strings.TrimLeft(line.Text, " ")
	if rest == "" || len(line.Text)-len(rest) > 3 {
		return 0, line
	}
	if rest[0] == '#' || rest[0] == '=' {
		title := strings.TrimLeft(rest, rest[:1])
		level, title = len(rest)-len(title), strings.TrimLeft(title, " \t")
		if level > 6 || title == "" || level+len(title) == len(rest) && !unicode.IsUpper(rune(title[0])) {
			return 0, line
		}
		return level, Line{line.End() - len(title), strings.TrimSuffix(strings.TrimRight(title, " \t"), " "+rest[:level])}
	}
	if i+1 < len(lines) && IsRule(lines[i+1].Text) && !strings.ContainsAny(rest[:1], "-*|>") && (i == 0 || lines[i-1].Text == "" || IsRule(lines[i-1].Text)) {
		if lines[i+1].Text[0] == '=' {
			return 1, line
		}
		return 2, line
	}
	return 0, line
}

// IsRule reports whether a line is an underline or a horizontal rule.
func IsRule(line string) bool {
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~") && strings.Trim(line, line[:1]+" ") == ""
}
