package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
)

// A nesting is a file's blocks as its indentation shows them, which holds in any language.
type nesting struct {
	file  *scan.File
	lines []nestedLine
}

type nestedLine struct {
	text     string // without its indentation
	indent   int
	comment  bool
	inString bool // it continues a string, so its indentation means nothing
}

// blank reports whether the line says nothing about the file's blocks.
func (l nestedLine) blank() bool {
	isEmpty := l.text == "" && !l.comment
	return isEmpty || l.inString
}

// closes reports whether the line ends or continues a block, as "}", "end" and ") -> int:" do.
func (l nestedLine) closes() bool {
	startsWithBracket := strings.IndexAny(l.text, "}]){") == 0
	return startsWithBracket || l.text == "end"
}

// opensDocstring reports whether the line starts as a Python docstring does: r"""Holds things.
func (l nestedLine) opensDocstring() bool {
	return strings.HasPrefix(strings.TrimLeft(l.text, "r"), `"""`) || strings.HasPrefix(l.text, "'''")
}

// A span is a range of lines, from 0 and inclusive.
type span struct{ first, last int }

var noLines = span{first: 0, last: -1}

func (s span) has(line int) bool { return s.first <= line && line <= s.last }

func nestingOf(f *scan.File) nesting {
	n := nesting{file: f}
	offset := 0
	for line := range strings.Lines(f.Text) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		_, inString := f.StringAt(offset - 1)
		n.lines = append(n.lines, nestedLine{
			text:     strings.TrimSpace(line),
			indent:   indent,
			comment:  f.InComment(offset + indent),
			inString: inString,
		})
		offset += len(line)
	}
	return n
}

func (n nesting) whole() span { return span{first: 0, last: len(n.lines)} }

// comment returns the run of comment lines around line i.
func (n nesting) comment(i int) span {
	c := span{first: i, last: i}
	for c.first > 0 && n.lines[c.first-1].comment {
		c.first--
	}
	for c.last+1 < len(n.lines) && n.lines[c.last+1].comment {
		c.last++
	}
	return c
}

// codeAbove returns the nearest line of code above line i, or -1.
func (n nesting) codeAbove(i int) int {
	for up := i - 1; up >= 0; up-- {
		if l := n.lines[up]; !l.blank() && !l.comment {
			return up
		}
	}
	return -1
}

// block returns line i, whatever is indented below it, and the line that closes that.
func (n nesting) block(i int) span {
	b := span{first: i, last: i}
	head := n.lines[i]
	if head.blank() {
		return b
	}
	for next := i + 1; next < len(n.lines); next++ {
		l := n.lines[next]
		closesHead := l.indent == head.indent && l.closes()
		switch {
		case l.blank():
		case l.indent > head.indent || closesHead:
			b.last = next
		case !l.comment:
			return b
		}
	}
	return b
}

// opener returns the nearest line at or above i that opens a block around an indentation, or else i.
func (n nesting) opener(i, indent int) int {
	for up := i; up >= 0; up = n.codeAbove(up) {
		if l := n.lines[up]; l.indent < indent && !l.closes() {
			return up
		}
	}
	return i
}

// opensFunction matches a function's keyword after any modifiers: "func F() {", "pub(crate) async fn f() {".
var opensFunction = lazy.Regexp(`^(?:\w+(?:\(\w+\))? +)*(?:func|def|defp|fn|fun|function|sub)\b`)

// function returns the innermost function around line i, or no lines.
func (n nesting) function(i int) span {
	if n.file.Prose {
		return noLines
	}
	for up := n.codeAbove(i + 1); up >= 0; up = n.codeAbove(up) {
		if opensFunction().MatchString(n.lines[up].text) && n.block(up).has(i) {
			return n.block(up)
		}
	}
	return noLines
}
