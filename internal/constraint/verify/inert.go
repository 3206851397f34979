package verify

// This file finds the lines that look at files, and still cannot fire as they were meant to.

import (
	"fmt"
	"path"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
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

// validateOutsider reports a ban on a package whose only subjects are inside it, and so may import it.
func (v *verifier) validateOutsider(r *Result, pkg constraint.Package) {
	c := r.Constraint
	if c.Verb != constraint.Forbid {
		return
	}
	home := "" // the match that holds every subject
	for _, place := range c.Places() {
		for _, file := range place.Files(v.snap.Files()) {
			if !gofiles.Is(file) || !c.AppliesIn(place, v.path(c, file)) {
				continue
			}
			matched, isInside := v.matchFolder(pkg, path.Dir(file))
			if !isInside || (home != "" && matched != home) {
				return
			}
			home = matched
		}
	}
	if home == "" || (strings.Contains(pkg.Path, "*") && v.mayGainMatch(c, pkg, home)) {
		return
	}
	r.problemf("this line could never fail, since a package may import what is inside the same match; "+
		"write %s/*/... to keep the folders there apart", v.branching(c, pkg, home))
}

// branching writes the folder at or below a pattern's match in which its packages part ways.
func (v *verifier) branching(c *constraint.Constraint, pkg constraint.Package, home string) string {
	if !pkg.Local {
		return home
	}
	if folders := tree.Below(v.goFolders(), home); len(folders) > 0 {
		for dir := range tree.Enclosing(path.Dir(folders[0])) {
			if !slices.ContainsFunc(folders, func(other string) bool { return !tree.Within(other, dir) }) {
				home = dir
				break
			}
		}
	}
	return strings.TrimSuffix("./"+tree.Relative(c.Record.Log.Root, home), "/.")
}

// mayGainMatch reports whether a pattern with a star has a second match, or is plainly meant for those to come.
// It is not if its one match holds both the line's places and all the Go code.
func (v *verifier) mayGainMatch(c *constraint.Constraint, pkg constraint.Package, home string) bool {
	isOutside := func(dir string) bool {
		matched, _ := v.matchFolder(pkg, dir)
		return matched != home
	}
	return slices.ContainsFunc(c.Places(), func(place constraint.Place) bool { return isOutside(place.Base) }) ||
		slices.ContainsFunc(v.goFolders(), isOutside)
}

// validateMajorVersion warns of a ban on a Go module, or on a package of one, that is required only under another
// major version. Go takes that for another path.
func (v *verifier) validateMajorVersion(r *Result, pkg constraint.Package) {
	if r.Constraint.Verb != constraint.Forbid || pkg.Local {
		return
	}
	meant := ""
	for _, required := range v.goRequirements() {
		unversioned, major, _ := module.SplitPathVersion(required)
		_, isBanned := pkg.Match(required)
		switch {
		case isBanned || tree.Within(pkg.Path, required):
			return
		case major != "" && tree.Within(pkg.Path, unversioned) && !namesMajor(pkg.Path, unversioned):
			meant = required + strings.TrimPrefix(pkg.Text, unversioned)
		}
	}
	isAlsoNamed := func(other constraint.Package) bool { return other.Text == meant }
	if meant != "" && !slices.ContainsFunc(r.Constraint.Packages, isAlsoNamed) {
		r.flawf(finding.Warning, "a ban on %s does not cover %s, which is the only version that go.mod requires", pkg, meant)
	}
}

// namesMajor reports whether an import path picks one major version of a module, as a ban on an old one does.
func namesMajor(importPath, unversioned string) bool {
	next, _, _ := strings.Cut(strings.TrimPrefix(importPath[len(unversioned):], "/"), "/")
	_, major, _ := module.SplitPathVersion(unversioned + "/" + next)
	return major != ""
}
