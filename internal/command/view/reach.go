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
	o := outlineOf(f.File)
	at := line - 1 // an outline counts from 0
	opened := o.reach(at)
	if opened == o.whole() {
		opened = o.comment(at) // asking about the header is not asking about the whole file
	}
	function := o.function(at)

	applies := func(c cite.Citation) bool {
		cited := c.Pos().Line - 1
		return opened.has(cited) || o.reach(cited).has(at)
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
	o := outlineOf(c.File.File)
	line := c.Pos().Line - 1
	return o.lines[line].comment && o.isHeader(o.comment(line))
}

// reach returns the lines that a citation on line i applies to.
func (o outline) reach(i int) span {
	if o.file.Prose {
		passage := o.file.Passage(o.file.LineStart(i + 1))
		return span{first: o.file.Pos(passage.Start).Line - 1, last: o.file.Pos(passage.End).Line - 1}
	}
	if !o.lines[i].comment {
		return o.block(i)
	}
	comment := o.comment(i)
	opening := o.lines[comment.first]
	above := o.codeAbove(comment.first)
	switch {
	case o.isHeader(comment):
		return o.whole()
	case opening.opensDocstring() && o.lines[above].indent < opening.indent:
		return o.block(o.opener(above, opening.indent))
	}
	return o.withCodeBelow(comment)
}

// preamble matches a line that follows a comment about the whole file: "package a", "import os", "'use strict'".
var preamble = lazy.Regexp(`^(?:package|import|from|use|using|module|namespace|#include|#pragma|["']use)\b`)

// isHeader reports whether a comment is about the whole file: it comes first, and is attached to no declaration.
func (o outline) isHeader(comment span) bool {
	if o.codeAbove(comment.first) >= 0 {
		return false
	}
	endsFile := comment.last+1 == len(o.lines)
	if endsFile || o.lines[comment.first].opensDocstring() {
		return true
	}
	next := o.lines[comment.last+1]
	return next.blank() || preamble().MatchString(next.text)
}

// withCodeBelow extends a comment over the paragraph below it, up to the end of the first block there.
func (o outline) withCodeBelow(comment span) span {
	indent := o.lines[comment.first].indent
	covered := comment
	for i := comment.last + 1; i < len(o.lines); i++ {
		if l := o.lines[i]; l.blank() || l.comment || l.indent < indent {
			break
		}
		covered.last = o.block(i).last
		if opensBlock := covered.last > i; opensBlock {
			break
		}
	}
	return covered
}
