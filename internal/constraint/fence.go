package constraint

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records/source"
)

// language is the name of a block of constraints.
const language = "adrvet"

// A fenced is a block of constraints, as it is found in a text.
type fenced struct {
	source.Span // with its delimiters
	lines       []outline.Line
	unclosed    bool
	misspelt    string // its language, if that is only a near miss of ours
}

// findBlocks returns the blocks of text[start:], which is in the format of a file.
func findBlocks(file, text string, start int) []fenced {
	var lines []outline.Line
	for line := range strings.Lines(text[start:]) {
		lines = append(lines, outline.Line{Start: start, Text: strings.TrimRight(line, " \t\r\n")})
		start += len(line)
	}
	read := readMarkdown
	switch strings.ToLower(path.Ext(file)) {
	case ".adoc", ".asciidoc":
		read = readSourceBlock
	case ".rst":
		read = readRST
	}

	var blocks []fenced
	for i := 0; i < len(lines); {
		length, block := read(lines, i)
		if block != nil {
			block.Span = source.Span{Start: lines[i].Start, End: lines[i+length-1].End()}
			blocks = append(blocks, *block)
		}
		i += length
	}
	return blocks
}

// Each reader below measures, in lines, whatever opens at lines[i]. It passes
// over other code and comments whole, since a block that is shown there is an example.

// "```adrvet", "> ~~~ go", "1. ```adrvet title=x".
var fenceOpener = pattern.New("^(?P<margin>[ \t>]*(?:[-*+] +|\\d+[.)] +)?)" +
	"(?P<mark>`{3,}|~{3,})[ \t{.]*(?P<language>[\\w-]*)[^`]*$")

func readMarkdown(lines []outline.Line, i int) (length int, block *fenced) {
	text := lines[i].Text
	if strings.HasPrefix(strings.TrimSpace(text), "<!--") {
		length, _ = until(lines[i:], 0, func(line string) bool { return strings.Contains(line, "-->") })
		return length, nil
	}
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return 1, nil
	}
	m, ok := fenceOpener.Find(text)
	if !ok || isIndentedCode(lines, i) {
		return 1, nil
	}
	mark := m.Group("mark")
	length, closed := until(lines[i:], 1, func(line string) bool {
		line = strings.TrimLeft(line, " \t>")
		return strings.HasPrefix(line, mark) && strings.Trim(line, mark[:1]) == ""
	})
	name := m.Group("language")
	if !resemblesLanguage(name) {
		return length, nil
	}
	block = delimited(lines[i:i+length], closed, " \t>")
	if strings.EqualFold(name, language) {
		return length, block
	}
	if !block.opensWithVerb() {
		return length, nil
	}
	block.misspelt = name
	return length, block
}

// "- item", "2. item", "!!! note".
var containerOpener = pattern.New(`^\s*(?:[-*+]|\d+[.)]|!!!|\?\?\?\+?|===)\s`)

// isIndentedCode reports whether a line is deeply indented, and not because it is in a list or an admonition.
func isIndentedCode(lines []outline.Line, i int) bool {
	const codeIndent, reach = 4, 200
	if lines[i].Indent() < codeIndent && !strings.HasPrefix(lines[i].Text, "\t") {
		return false
	}
	for above := i; above >= max(0, i-reach); above-- {
		line := lines[above]
		if containerOpener.Matches(line.Text) {
			return false
		}
		opensParagraph := above == 0 || lines[above-1].Text == ""
		if line.Text != "" && line.Indent() == 0 && opensParagraph {
			return true
		}
	}
	return false
}

// "[source,adrvet]", "[source, adrvet, linenums]", "[,adrvet]".
var sourceStyle = pattern.New(`(?i)^\[(?:source[^,\]]*)?, *(?:language=)?"?adrvet"? *(?:,.*)?\]$`)

func readSourceBlock(lines []outline.Line, i int) (length int, block *fenced) {
	if isVerbatimDelimiter(lines[i].Text) && !underlinesTitle(lines, i) {
		length, _ = until(lines[i:], 1, func(line string) bool { return line == lines[i].Text })
		return length, nil
	}
	if !sourceStyle.Matches(lines[i].Text) {
		return readMarkdown(lines, i) // AsciiDoc has its fences too
	}
	body := lines[i+1:]
	for len(body) > 0 && isBlockTitle(body[0].Text) {
		body = body[1:]
	}
	header := len(lines) - i - len(body)
	if len(body) > 0 && (isVerbatimDelimiter(body[0].Text) || body[0].Text == "--") {
		length, closed := until(body, 1, func(line string) bool { return line == body[0].Text })
		return header + length, delimited(body[:length], closed, " \t")
	}
	length, _ = until(body, 0, func(line string) bool { return line == "" }) // one paragraph needs no delimiters
	return header + length, &fenced{lines: withoutMargin(body[:length], " \t")}
}

// isVerbatimDelimiter reports whether a line opens a listing, a literal block or a comment.
func isVerbatimDelimiter(line string) bool {
	return len(line) >= 4 && strings.ContainsAny(line[:1], "-./") && strings.Trim(line, line[:1]) == ""
}

// underlinesTitle reports whether lines[i] is as long as the words above it.
func underlinesTitle(lines []outline.Line, i int) bool {
	return i > 0 && len(lines[i-1].Text) == len(lines[i].Text) && !strings.ContainsAny(lines[i-1].Text[:1], "[.-=")
}

func isBlockTitle(line string) bool {
	return strings.HasPrefix(line, ".") && !isVerbatimDelimiter(line)
}

var (
	// ".. code-block:: adrvet".
	codeDirective = pattern.New(`^\s*(?:[-*] +)?\.\. +(?:code|code-block|sourcecode):: *(?P<language>\S*)`)
	// "For example::", ".. a comment", but not ".. note::".
	literalOpener = pattern.New(`^\s*(?:[^.\s].*::|::|\.\.(?: [^:]*)?)$`)
)

func readRST(lines []outline.Line, i int) (length int, block *fenced) {
	m, isCode := codeDirective.Find(lines[i].Text)
	if !isCode && !literalOpener.Matches(lines[i].Text) {
		if strings.Contains(lines[i].Text, "```") {
			return readMarkdown(lines, i)
		}
		return 1, nil
	}
	end := i + 1
	for next := end; next < len(lines) && (lines[next].Text == "" || lines[next].Indent() > lines[i].Indent()); next++ {
		if lines[next].Text != "" {
			end = next + 1
		}
	}
	if !isCode || !strings.EqualFold(m.Group("language"), language) {
		return end - i, nil
	}
	body := withoutMargin(lines[i+1:end], " \t")
	for len(body) > 0 && strings.HasPrefix(body[0].Text, ":") { // ":caption: The rules"
		body = body[1:]
	}
	return end - i, &fenced{lines: body}
}

// until counts the lines up to and with the first from lines[first] on that ends something.
func until(lines []outline.Line, first int, ends func(string) bool) (length int, found bool) {
	for i := first; i < len(lines); i++ {
		if ends(lines[i].Text) {
			return i + 1, true
		}
	}
	return len(lines), false
}

// delimited returns the block between a first and a last line. One that is never closed ends at a blank line.
func delimited(lines []outline.Line, closed bool, margin string) *fenced {
	if closed {
		return &fenced{lines: withoutMargin(lines[1:len(lines)-1], margin)}
	}
	length, _ := until(lines, 1, func(line string) bool { return line == "" })
	return &fenced{lines: withoutMargin(lines[1:length], margin), unclosed: true}
}

func withoutMargin(lines []outline.Line, margin string) []outline.Line {
	trimmed := make([]outline.Line, len(lines))
	for i, line := range lines {
		text := strings.TrimLeft(line.Text, margin)
		trimmed[i] = outline.Line{Start: line.End() - len(text), Text: text}
	}
	return trimmed
}
