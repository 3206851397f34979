package view

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
)

// Governing returns the citations that speak for one line of a file: those on
// it, in the comment on any block around it, in the file's header, and inside a
// block that it opens. If none inside its function does, all of those there do.
func Governing(f *cite.File, line int) []cite.Citation {
	o := outlineOf(f.File)
	at := line - 1
	own, function := o.reach(at), o.function(at)
	if own == o.whole() {
		own = o.comment(at)
	}
	speaks := func(c cite.Citation) bool { return own.has(c.Pos().Line-1) || o.reach(c.Pos().Line-1).has(at) }
	inFunction := func(c cite.Citation) bool { return function.has(c.Pos().Line - 1) }
	widen := !slices.ContainsFunc(f.Citations, func(c cite.Citation) bool { return inFunction(c) && speaks(c) })
	return slices.DeleteFunc(slices.Clone(f.Citations), func(c cite.Citation) bool { return !speaks(c) && (!widen || !inFunction(c)) })
}

// An outline is a file's blocks as its indentation shows them, which holds in any language.
type outline struct {
	file  *scan.File
	lines []outlined
}

type outlined struct {
	text    string // without its indentation
	indent  int
	comment bool
	quoted  bool // it continues a string, so its indentation means nothing
}

func (l outlined) blank() bool { return l.text == "" && !l.comment || l.quoted }

// closes reports whether the line ends or continues a block, as "}" and ") -> int:" do.
func (l outlined) closes() bool {
	return l.text != "" && strings.ContainsAny(l.text[:1], "}]){") || l.text == "end"
}

// A span is a range of lines, from 0 and inclusive.
type span struct{ first, last int }

func (s span) has(line int) bool { return s.first <= line && line <= s.last }

func outlineOf(f *scan.File) outline {
	o := outline{file: f}
	offset := 0
	for line := range strings.Lines(f.Text) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		_, inString := f.StringAt(offset - 1)
		o.lines = append(o.lines, outlined{strings.TrimSpace(line), indent, f.InComment(offset + indent), inString})
		offset += len(line)
	}
	return o
}

func (o outline) whole() span { return span{0, len(o.lines)} }

var (
	preamble = lazy.Regexp(`^(?:package|import|from|use|using|module|namespace|#include|#pragma|["']use)\b`)
	opensDef = lazy.Regexp(`^(?:\w+(?:\(\w+\))? +)*(?:func|def|defp|fn|fun|function|sub)\b`)
)

// reach returns the lines that a citation on line i speaks for.
func (o outline) reach(i int) span {
	if o.file.Prose {
		passage := o.file.Passage(o.file.LineStart(i + 1))
		return span{o.file.Pos(passage.Start).Line - 1, o.file.Pos(passage.End).Line - 1}
	}
	if !o.lines[i].comment {
		return o.block(i)
	}
	c := o.comment(i)
	opening, before := o.lines[c.first], o.above(c.first)
	docstring := strings.HasPrefix(strings.TrimLeft(opening.text, "r"), `"""`) || strings.HasPrefix(opening.text, "'''")
	switch after := c.last + 1; {
	case before < 0 && (docstring || after == len(o.lines) || o.lines[after].blank() || preamble().MatchString(o.lines[after].text)):
		return o.whole()
	case docstring && o.lines[before].indent < opening.indent:
		return o.block(o.opener(before, opening.indent))
	}
	// The paragraph below, up to the end of the first block in it.
	for next := c.last + 1; next < len(o.lines); next++ {
		if l := o.lines[next]; l.blank() || l.comment || l.indent < opening.indent {
			break
		}
		if c.last = o.block(next).last; c.last > next {
			break
		}
	}
	return c
}

// comment returns the run of comment lines around line i.
func (o outline) comment(i int) span {
	c := span{i, i}
	for c.first > 0 && o.lines[c.first-1].comment {
		c.first--
	}
	for c.last+1 < len(o.lines) && o.lines[c.last+1].comment {
		c.last++
	}
	return c
}

// above returns the nearest line of code above line i, or -1.
func (o outline) above(i int) int {
	for i--; i >= 0; i-- {
		if l := o.lines[i]; !l.blank() && !l.comment {
			return i
		}
	}
	return -1
}

// block returns line i and whatever is indented below it.
func (o outline) block(i int) span {
	b, head := span{i, i}, o.lines[i]
	for next := i + 1; next < len(o.lines) && !head.blank(); next++ {
		switch l := o.lines[next]; {
		case l.blank():
		case l.indent > head.indent, l.indent == head.indent && l.closes():
			b.last = next
		case !l.comment:
			return b
		}
	}
	return b
}

// opener returns the nearest line at or above i that opens a block around an indentation, or else i.
func (o outline) opener(i, indent int) int {
	for up := i; up >= 0; up = o.above(up) {
		if l := o.lines[up]; l.indent < indent && !l.closes() {
			return up
		}
	}
	return i
}

// function returns the innermost function around line i, or no lines.
func (o outline) function(i int) span {
	for up := o.above(i + 1); up >= 0 && !o.file.Prose; up = o.above(up) {
		if opensDef().MatchString(o.lines[up].text) && o.block(up).has(i) {
			return o.block(up)
		}
	}
	return span{0, -1}
}
