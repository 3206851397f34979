package verify

// This file finds the patterns that cannot match as they were meant to.

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/rule/finding"
)

// validatePatterns reports a pattern that cannot match as it is written.
func validatePatterns(r *Result) {
	c := r.Constraint
	for _, pattern := range c.Patterns {
		if c.Kind == constraint.Code {
			validateCode(r, pattern)
		}
		re, err := syntax.Parse(pattern.Regexp.String(), syntax.Perl)
		switch {
		case err != nil:
		case hasStrayAnchor(re):
			r.futilef(`%s has a ^ or $ that can never match, since those are the ends of a line; write \^ or \$`, pattern)
		case needsLineEnd(re) && c.Kind == constraint.Code:
			r.futilef("%s can never match, since code counts a line end as a space; write a space", pattern)
		case needsLineEnd(re):
			r.futilef("%s can never match, since %s is matched line by line; "+
				"write $ for the end of a line, or use code to match across lines", pattern, c.Kind)
		}
	}
}

func (r *Result) futilef(format string, args ...any) {
	r.Futile = fmt.Sprintf(format, args...)
	r.Problems = append(r.Problems, r.Futile)
}

// hasStrayAnchor reports whether some part of an expression needs a word right after a line's end, as $HOME does,
// or right before its start. That part never matches, though another alternative may.
func hasStrayAnchor(re *syntax.Regexp) bool {
	for i := 1; re.Op == syntax.OpConcat && i < len(re.Sub); i++ {
		left, right := re.Sub[i-1], re.Sub[i]
		followsEnd := (left.Op == syntax.OpEndLine || left.Op == syntax.OpEndText) && isInk(right)
		precedesStart := (right.Op == syntax.OpBeginLine || right.Op == syntax.OpBeginText) && isInk(left)
		if followsEnd || precedesStart {
			return true
		}
	}
	return slices.ContainsFunc(re.Sub, hasStrayAnchor)
}

// isInk reports whether every match of an expression begins and ends with something other than white space.
func isInk(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return !unicode.IsSpace(re.Rune[0]) && !unicode.IsSpace(re.Rune[len(re.Rune)-1])
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if bounds[0] <= ' ' {
				return false
			}
		}
		return true
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat, syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !isInk(sub) })
	}
	return false
}

// needsLineEnd reports whether every match of an expression holds a line end.
func needsLineEnd(re *syntax.Regexp) bool {
	isLineEnd := func(r rune) bool { return r == '\n' || r == '\r' }
	switch re.Op {
	case syntax.OpLiteral:
		return slices.ContainsFunc(re.Rune, isLineEnd)
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if bounds[0] != bounds[1] || !isLineEnd(bounds[0]) {
				return false
			}
		}
		return true
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		return slices.ContainsFunc(re.Sub, needsLineEnd)
	case syntax.OpRepeat:
		return re.Min > 0 && needsLineEnd(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !needsLineEnd(sub) })
	}
	return false
}

// ofComments finds what is written in comments, and hardly anywhere else.
var ofComments = lazy.Regexp(`^.(// |/\* |# )|//go:|` +
	`@ts-|eslint-disable|biome-ignore|noqa|nolint|type: ignore|FIXME|TODO\W?$`)

// validateCode reports a pattern that looks for indentation, or for a comment.
func validateCode(r *Result, pattern constraint.Pattern) {
	if ofComments().MatchString(pattern.Text) {
		r.flawf(finding.Warning, "%s looks like a comment, which code leaves out; use text to find one", pattern)
	}
	for _, opening := range []string{`/^\s+`, `/^\t`, "/^  ", "/^ +"} {
		if strings.HasPrefix(pattern.Text, opening) {
			r.futilef("%s can never match, since code has no indentation; write ^ alone, or use text", pattern)
		}
	}
}
