// Package novelty says which findings a change brings. The change may be one that
// a command is about to write, or all that a branch has done since its [Base].
package novelty

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Side is the findings before a change, or after it.
type Side struct {
	Snapshot *snapshot.Snapshot
	Findings []finding.Finding
}

// A Change is the findings on both sides of one.
type Change struct {
	Before, After Side

	// Origin returns the path that a file had before, given the one that it has after.
	Origin func(path string) string
}

// Brings says which of the findings after a command's own edit are new. Such an edit rewords both a
// line and the messages that quote it, so an unmatched finding is new only if its file has more of its sort.
func (c Change) Brings() []bool {
	before, after := c.marks()
	type graded struct {
		sort
		severity finding.Severity
	}
	growth := map[graded]int{}
	for _, m := range before {
		growth[graded{sort: m.sort, severity: m.severity}]--
	}
	for _, m := range after {
		growth[graded{sort: m.sort, severity: m.severity}]++
	}
	isNew := make([]bool, len(after))
	for i, old := range match(before, after) {
		m := after[i]
		isNew[i] = old == Unpaired && growth[graded{sort: m.sort, severity: m.severity}] > 0
	}
	return isNew
}

// A sort is what two findings must share to be the same one.
type sort struct{ rule, file, subject string }

// A mark is what a finding is known by, in terms that outlast a moved line or a renamed file.
type mark struct {
	sort
	severity     finding.Severity
	message      string
	line         string
	above, below string // the lines next to it, which tell one of two identical findings from the other
}

// match returns the index before of each finding after, or [Unpaired].
func match(before, after []mark) []int {
	// Each key leaves out what may differ.
	exact := func(m mark) (mark, bool) { return m, true }
	editedInPlace := func(m mark) (mark, bool) {
		return mark{sort: m.sort, message: m.message, above: m.above, below: m.below}, true
	}
	lineAddedAbove := func(m mark) (mark, bool) {
		return mark{sort: m.sort, message: m.message, line: m.line, below: m.below}, true
	}
	moved := func(m mark) (mark, bool) { return mark{sort: m.sort, message: m.message, line: m.line}, true }
	editedAndMoved := func(m mark) (mark, bool) { return mark{sort: m.sort, message: m.message}, true }
	// Without a subject, one line may have many faults, which only their messages tell apart.
	reworded := func(m mark) (mark, bool) { return mark{sort: m.sort, line: m.line}, m.subject != "" }

	pairs := Pair(before, after, exact, editedInPlace, lineAddedAbove, moved, editedAndMoved, reworded)
	for i, old := range pairs {
		if old != Unpaired && before[old].severity == finding.Warning && after[i].severity == finding.Error {
			pairs[i] = Unpaired
		}
	}
	return pairs
}

func (c Change) marks() (before, after []mark) {
	unmoved := func(path string) string { return path }
	return c.Before.marks(unmoved), c.After.marks(c.Origin)
}

// lineNumber matches where a message points at another line: "at line 12", or "api/db.go:12:3".
var lineNumber = lazy.Regexp(`(?P<before>\bline |\.[A-Za-z]+:)\d+(?::\d+)?`)

func (s Side) marks(origin func(string) string) []mark {
	marks := make([]mark, len(s.Findings))
	for i, f := range s.Findings {
		asBefore := oldNames(f, origin)
		m := mark{
			sort:     sort{rule: f.Rule, file: origin(f.Pos.Filename), subject: asBefore.Replace(f.Subject)},
			severity: f.Severity,
			message:  lineNumber().ReplaceAllString(asBefore.Replace(f.Message), "${before}"),
			line:     squeeze(f.Line),
		}
		if text := s.Snapshot.Text(f.Pos.Filename); text != nil {
			m.above = squeeze(text.Line(max(1, f.Pos.Line-1)))
			m.below = squeeze(text.Line(f.Pos.Line + 1))
		}
		marks[i] = m
	}
	return marks
}

// oldNames gives the files that a finding points at their names from before the change.
func oldNames(f finding.Finding, origin func(string) string) *strings.Replacer {
	names := []string{f.Pos.Filename, origin(f.Pos.Filename)}
	for _, related := range f.Related {
		names = append(names, related.Pos.Filename, origin(related.Pos.Filename))
	}
	return strings.NewReplacer(names...)
}

// squeeze makes indentation and alignment count for nothing.
func squeeze(line string) string { return strings.Join(strings.Fields(line), " ") }
