package outline

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/source"
)

// Targets returns what may be the targets of a page's links, with their fragments:
// "[x](here)" and "[x]: here". It is quick, and leaves it to [IsLink] to rule out code.
func Targets(text string) []source.Span {
	var found []source.Span
	for at := 0; ; {
		i := strings.IndexByte(text[at:], ']')
		if i < 0 {
			return found
		}
		at += i + 1
		var target source.Span
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "("):
			target = inlineTarget(text, at+len("("))
		case strings.HasPrefix(rest, ": "):
			target = definedTarget(text, at)
		}
		if target.Start < target.End {
			found = append(found, target)
		}
	}
}

// longestTarget keeps a page of brackets from taking quadratic time.
const longestTarget = 500

// inlineTarget reads "a.md)", "<a b.md>)" or `a.md "title")`.
func inlineTarget(text string, start int) source.Span {
	rest := text[start:min(len(text), start+longestTarget)]
	if strings.HasPrefix(rest, "<") {
		return source.Span{Start: start + 1, End: start + strings.Index(rest, ">)")}
	}
	depth := 0
	for i := range len(rest) {
		switch c := rest[i]; {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')' || strings.HasPrefix(rest[i:], ` "`):
			return source.Span{Start: start, End: start + i}
		case c == ' ' || c == '\n':
			return source.Span{}
		}
	}
	return source.Span{}
}

var definition = pattern.New(`^ {0,3}\[[^\]^][^\]]*\]: +<?(?P<target>[^\s<>]+)>?(?: +".*")? *$`)

// definedTarget reads a line such as "[x]: a.md", whose colon is at an offset.
func definedTarget(text string, colon int) source.Span {
	from := max(0, colon-longestTarget)
	begin := from + source.LineBegin(text[from:], colon-from)
	if !strings.HasPrefix(strings.TrimLeft(text[begin:colon], " "), "[") {
		return source.Span{}
	}
	m, _ := definition.Find(text[begin:source.LineEnd(text, colon)])
	span, _ := m.GroupSpan("target")
	return source.Span{Start: begin + span.Start, End: begin + span.End}
}

// IsLink reports whether one of a page's [Targets] is rendered as a link, given the page's [Prose].
func IsLink(prose []Line, target source.Span) bool {
	i, found := slices.BinarySearchFunc(prose, target.Start, func(l Line, offset int) int { return l.Start - offset })
	if found || i == 0 || prose[i-1].End() < target.End {
		return false // it is in a fence or a comment
	}
	line := prose[i-1]
	before := line.Text[:target.Start-line.Start]
	_, bulleted := Content(line)
	mayBeIndentedCode := !bulleted && (line.Indent() >= 4 || strings.HasPrefix(before, "\t"))
	inComment := strings.LastIndex(before, "<!--") > strings.LastIndex(before, "-->")
	isEscaped := strings.Contains(before, `\[`) || strings.Contains(before, `\]`)
	return !mayBeIndentedCode && !inComment && !isEscaped && !endsInCode(before)
}

// endsInCode reports whether text leaves a span of backticks open.
func endsInCode(text string) bool {
	open := ""
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return r != '`' }) {
		switch open {
		case "":
			open = run
		case run:
			open = ""
		}
	}
	return open != ""
}
