package view

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/cite"
)

// Governing returns the citations that apply to one line of a file. They stand on that line, in the
// file's header, in the comment on a block around the line, or inside a block that the line opens.
// If none of those is in the line's function, every citation in that function applies too.
func Governing(f *cite.File, line int) []cite.Citation {
	n := nestingOf(f.File)
	at := line - 1 // a nesting counts from 0
	opened := n.reach(at)
	if opened == n.whole() {
		opened = n.comment(at) // asking about the header is not asking about the whole file
	}
	function := n.function(at)

	applies := func(c cite.Citation) bool {
		cited := c.Pos().Line - 1
		return opened.has(cited) || n.reach(cited).has(at)
	}
	inFunction := func(c cite.Citation) bool { return function.has(c.Pos().Line - 1) }
	hasCloseMatch := slices.ContainsFunc(f.Citations, func(c cite.Citation) bool { return inFunction(c) && applies(c) })

	var governing []cite.Citation
	for _, c := range f.Citations {
		isFallback := !hasCloseMatch && inFunction(c)
		if isFallback || applies(c) {
			governing = append(governing, c)
		}
	}
	return governing
}

// InHeader reports whether a citation is in a comment about its whole file.
func InHeader(c cite.Citation) bool {
	n := nestingOf(c.File.File)
	line := c.Pos().Line - 1
	return n.lines[line].comment && n.isHeader(n.comment(line))
}

// reach returns the lines that a citation on line i applies to.
func (n nesting) reach(i int) span {
	if n.file.Prose {
		passage := n.file.Passage(n.file.LineStart(i + 1))
		return span{first: n.file.Pos(passage.Start).Line - 1, last: n.file.Pos(passage.End).Line - 1}
	}
	if !n.lines[i].comment {
		return n.block(i)
	}
	comment := n.comment(i)
	opening := n.lines[comment.first]
	above := n.codeAbove(comment.first)
	switch {
	case n.isHeader(comment):
		return n.whole()
	case opening.opensDocstring() && n.lines[above].indent < opening.indent:
		return n.block(n.opener(above, opening.indent))
	}
	return n.withCodeBelow(comment)
}

// preamble matches a line that follows a comment about the whole file: "package a", "import os", "'use strict'".
var preamble = lazy.Regexp(`^(?:package|import|from|use|using|module|namespace|#include|#pragma|["']use)\b`)

// isHeader reports whether a comment is about the whole file: it comes first, and is attached to no declaration.
func (n nesting) isHeader(comment span) bool {
	if n.codeAbove(comment.first) >= 0 {
		return false
	}
	endsFile := comment.last+1 == len(n.lines)
	if endsFile || n.lines[comment.first].opensDocstring() {
		return true
	}
	next := n.lines[comment.last+1]
	return next.blank() || preamble().MatchString(next.text)
}

// withCodeBelow extends a comment over the paragraph below it, up to the end of the first block there.
func (n nesting) withCodeBelow(comment span) span {
	indent := n.lines[comment.first].indent
	covered := comment
	for i := comment.last + 1; i < len(n.lines); i++ {
		if l := n.lines[i]; l.blank() || l.comment || l.indent < indent {
			break
		}
		covered.last = n.block(i).last
		if opensBlock := covered.last > i; opensBlock {
			break
		}
	}
	return covered
}
