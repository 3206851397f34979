package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// Inline markup is most of the cost of a parse, and headings need none.
var blocks = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))

// Headings returns the headings of text[start:], as CommonMark reads them.
//
// [HeadingAt] is a second reader, and neither can stand in for the other. Headings
// must agree with a renderer, since links name the sections that it finds: it skips
// HTML blocks and lists, and refuses "#Status". HeadingAt must find a status
// however it is marked up, AsciiDoc's "== Status" included. It also runs on every
// record, while this full parse waits until a rule asks for a section.
func Headings(text string, start int) []source.Heading {
	data := flatten(text[start:])
	var headings []source.Heading
	var open []int // the indexes of the headings whose sections have not ended
	for n := blocks.Parse(gtext.NewReader(data)).FirstChild(); n != nil; n = n.NextSibling() {
		h, ok := n.(*ast.Heading)
		if !ok || h.Lines().Len() == 0 {
			continue
		}
		first := start + h.Lines().At(0).Start
		last := start + h.Lines().At(h.Lines().Len()-1).Stop
		begin := source.LineBegin(text, first)
		end := source.LineEnd(text, max(first, last-1))
		underlined := !strings.Contains(text[begin:first], "#")
		if underlined && end < len(text) {
			end = source.LineEnd(text, end+1)
		}
		for len(open) > 0 && headings[open[len(open)-1]].Level >= h.Level {
			headings[open[len(open)-1]].End = begin
			open = open[:len(open)-1]
		}
		open = append(open, len(headings))
		headings = append(headings, source.Heading{
			Span:  source.Span{Start: begin, End: len(text)},
			Level: h.Level,
			Text:  Plain(text[first:last]),
			Body:  min(end+1, len(text)),
		})
	}
	return headings
}

// flatten blanks absurdly deep quote and list marks, on which a parse takes quadratic time.
func flatten(text string) []byte {
	const deepest = 120
	data := []byte(text)
	for line := range all(text, 0) {
		depth := len(line.Text) - len(strings.TrimLeft(line.Text, " \t>-+*0123456789.)"))
		if depth > deepest && strings.Trim(line.Text, "-") != "" { // a long underline is harmless
			copy(data[line.Start:], strings.Repeat(" ", len(line.Text)))
		}
	}
	return data
}

var (
	// "[text](a.md)", "<b>", "{#anchor}".
	linkMarkup = lazy.Regexp(`!?\[(?P<text>[^\]]*)\]\([^)]*\)|</?[a-z]+\b[^>]*>|\s*\{#[^}]*\}`)
	emphasis   = strings.NewReplacer("**", "", "`", "")
)

// Plain strips links, tags and emphasis from a line.
func Plain(text string) string {
	if strings.ContainsAny(text, "[<{") {
		text = linkMarkup().ReplaceAllString(text, "${text}")
	}
	return strings.Join(strings.Fields(emphasis.Replace(text)), " ")
}

// Slug reduces text to its lower-case words, joined by hyphens.
func Slug(text string) string { return JoinWords(text, '-') }

// JoinWords reduces text to its lower-case words, with a separator between them.
func JoinWords(text string, separator byte) string {
	joined := make([]byte, 0, 128) // on the stack
	inWord := false
	for _, r := range text {
		lower, isWordPart := lowerWordPart(r)
		if isWordPart {
			if !inWord && len(joined) > 0 {
				joined = append(joined, separator)
			}
			joined = utf8.AppendRune(joined, lower)
		}
		inWord = isWordPart
	}
	if string(joined) == text {
		return text // which needs no copy
	}
	return string(joined)
}

// lowerWordPart returns a letter, a digit or an accent in lower case.
func lowerWordPart(r rune) (lower rune, ok bool) {
	switch {
	case r >= utf8.RuneSelf:
		return unicode.ToLower(r), unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 'a', true
	}
	return r, ('a' <= r && r <= 'z') || ('0' <= r && r <= '9')
}

// HeadingAt reads lines[i] as a heading in Markdown, AsciiDoc or reStructuredText.
// The level is 0 for any other line. [Headings] says how the two differ.
func HeadingAt(lines []Line, i int) (level int, text Line) {
	const deepestIndent = 3 // any more makes it code
	line := lines[i]
	rest := strings.TrimLeft(line.Text, " ")
	if rest == "" || len(line.Text)-len(rest) > deepestIndent {
		return 0, line
	}
	if opensWithAny(rest, "#=") {
		return markedHeading(line, rest)
	}
	if i+1 == len(lines) || !underlines(lines[i+1].Text, rest) {
		return 0, line
	}
	opensBlock := i == 0 || lines[i-1].Text == "" || IsRule(lines[i-1].Text)
	if !opensBlock || opensWithAny(rest, "-*|>") {
		return 0, line
	}
	if lines[i+1].Text[0] == '=' {
		return 1, line
	}
	return 2, line
}

// markedHeading reads "## Status", "== Status ==" or "##Status". rest is the line without its indent.
func markedHeading(line Line, rest string) (level int, text Line) {
	const deepest = 6
	afterMarks := strings.TrimLeft(rest, rest[:1])
	level = len(rest) - len(afterMarks)
	title := strings.TrimLeft(afterMarks, " \t")
	if level > deepest || title == "" {
		return 0, line
	}
	unspaced := len(title) == len(afterMarks)
	if unspaced && !unicode.IsUpper(rune(title[0])) {
		return 0, line // "#123", "#hashtag"
	}
	start := line.End() - len(title)
	title = strings.TrimSuffix(strings.TrimRight(title, " \t"), " "+rest[:level])
	return level, Line{Start: start, Text: title}
}

// IsRule reports whether a line is an underline or a horizontal rule. reStructuredText allows any punctuation.
func IsRule(line string) bool {
	return len(line) >= 3 && opensWithAny(line, "=-~^\"'`#*+._:") && strings.Trim(line, line[:1]+" ") == ""
}

// underlines reports whether a line makes a heading of the title above it. A rarer
// mark must be as long as the title, since a short run of one opens a block in AsciiDoc.
func underlines(line, title string) bool {
	return IsRule(line) && (opensWithAny(line, "=-~") || len(line) >= utf8.RuneCountInString(title))
}
