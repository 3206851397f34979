package verify

// This file judges "code" lines.

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

func (v *verifier) checkCode(results []*Result) {
	var probes []*probe
	for _, r := range results {
		for thing, pattern := range r.Constraint.Patterns {
			expr := acrossLines(pattern.Regexp)
			probes = append(probes, &probe{
				Result:  r,
				needs:   expr,
				mayFind: func(*sourceFile) bool { return true },
				find:    func(f *sourceFile) []sighting { return f.findCode(r, thing, expr) },
			})
		}
	}
	sightings := v.probeSources(probes)
	for _, r := range results {
		v.judge(r, sightings[r], describe("has", r.Constraint.Patterns))
	}
}

// findCode returns the first match that starts on each line.
func (f *sourceFile) findCode(r *Result, thing int, expr *regexp.Regexp) []sighting {
	pattern := r.Constraint.Patterns[thing]
	code := f.flowed()
	var found []sighting
	for _, m := range expr.FindAllStringIndex(code.text, -1) {
		match := strings.ReplaceAll(code.text[m[0]:m[1]], "\n", " ")
		start := m[1] - len(strings.TrimLeft(match, " "))
		pos := f.Pos(code.origin(start))
		if len(found) > 0 && found[len(found)-1].pos.Line == pos.Line {
			continue
		}
		end := f.Pos(code.origin(max(start, m[0]+len(strings.TrimRight(match, " "))-1)) + 1)
		what, private := describeMatch(pattern, match)
		found = append(found, sighting{thing: thing, pos: pos, end: end, what: what, private: private})
	}
	if r.explains {
		var offsets []int
		for _, m := range expr.FindAllStringIndex(f.Text, -1) {
			offsets = append(offsets, m[0])
		}
		f.noteInert(r, offsets, pattern.Text, false)
	}
	return found
}

// flowed is code in which each run of white space and comments is one byte: a line end if it has one, or else a space.
type flowed struct {
	text   string
	starts []int // of each stretch between two runs, in text
	from   []int // where each of those is in the file
}

// flow takes a file's text with its comments blank, and as it is.
func flow(blanked, original string) flowed {
	const space = " \t\n\r\f\v"
	f := flowed{starts: []int{0}, from: []int{0}}
	text := make([]byte, 0, len(blanked))
	for i := 0; i < len(blanked); {
		if blanked[i] > ' ' || strings.IndexByte(space, blanked[i]) < 0 {
			text = append(text, blanked[i])
			i++
			continue
		}
		end := len(blanked) - len(strings.TrimLeft(blanked[i:], space))
		if i == 0 || strings.Contains(original[i:end], "\n") {
			text = append(text, '\n')
		} else {
			text = append(text, ' ')
		}
		if end > i+1 {
			f.starts, f.from = append(f.starts, len(text)), append(f.from, end)
		}
		i = end
	}
	f.text = string(text)
	return f
}

// origin returns the offset in the file of one in the text.
func (f flowed) origin(offset int) int {
	next, _ := slices.BinarySearch(f.starts, offset+1)
	return f.from[next-1] + offset - f.starts[next-1]
}

// acrossLines returns an expression for flowed code. A line end is a space to it, but ^ and $ still stop at one.
func acrossLines(expr *regexp.Regexp) *regexp.Regexp {
	parsed, err := syntax.Parse("(?ms)"+expr.String(), syntax.Perl)
	if err != nil {
		return expr
	}
	loosen(parsed)
	if loose, err := regexp.Compile(parsed.String()); err == nil {
		return loose
	}
	return expr
}

var spaces = lazy.Regexp(` +`)

func loosen(re *syntax.Regexp) {
	for _, sub := range re.Sub {
		loosen(sub)
	}
	switch {
	case re.Op == syntax.OpLiteral && slices.Contains(re.Rune, ' '):
		whole := syntax.Regexp{Op: syntax.OpConcat}
		for i, word := range spaces().Split(string(re.Rune), -1) {
			if i > 0 {
				whole.Sub = append(whole.Sub, &syntax.Regexp{Op: syntax.OpCharClass, Rune: []rune{'\n', '\n', ' ', ' '}})
			}
			if word != "" {
				whole.Sub = append(whole.Sub, &syntax.Regexp{Op: syntax.OpLiteral, Flags: re.Flags, Rune: []rune(word)})
			}
		}
		*re = whole
	case re.Op == syntax.OpCharClass && inClass(re, ' ') != inClass(re, '\n') && inClass(re, '\t') == inClass(re, '\n'):
		// [a-z ] and [^ ] speak of spaces. [^\n] and [ \t] mean to stay on one line.
		re.Rune = toggleLineEnd(re.Rune, inClass(re, '\n'))
	}
}

func inClass(class *syntax.Regexp, r rune) bool {
	for bounds := range slices.Chunk(class.Rune, 2) {
		if bounds[0] <= r && r <= bounds[1] {
			return true
		}
	}
	return false
}

// toggleLineEnd takes a line end out of some ranges, or adds one. It also changes the other controls up to it.
func toggleLineEnd(ranges []rune, hasOne bool) []rune {
	var toggled []rune
	if !hasOne {
		toggled = []rune{'\n', '\n'}
	}
	for bounds := range slices.Chunk(ranges, 2) {
		if bounds[1] > '\n' {
			toggled = append(toggled, max(bounds[0], '\n'+1), bounds[1])
		}
	}
	return toggled
}
