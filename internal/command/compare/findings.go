// Package compare says which findings a change brings. The change may be one that
// a command is about to write, or all that a branch has done since its [Base].
package compare

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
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
// line and the messages that quote it, so an unmatched finding is new only if its file has more on its topic.
func (c Change) Brings() []bool {
	before, after := c.fingerprints()
	type graded struct {
		topic
		severity finding.Severity
	}
	growth := map[graded]int{}
	for _, m := range before {
		growth[graded{topic: m.topic, severity: m.severity}]--
	}
	for _, m := range after {
		growth[graded{topic: m.topic, severity: m.severity}]++
	}
	isNew := make([]bool, len(after))
	for i, old := range match(before, after) {
		m := after[i]
		isNew[i] = old == Unpaired && growth[graded{topic: m.topic, severity: m.severity}] > 0
	}
	return isNew
}

// A topic is what two findings must share to be the same one.
type topic struct{ rule, file, subject string }

// A fingerprint is what a finding is known by, in terms that outlast a moved line or a renamed file.
type fingerprint struct {
	topic
	severity     finding.Severity
	breach       string
	message      string
	line         string
	above, below string // the lines next to it, which tell one of two identical findings from the other
}

// match returns the index before of each finding after, or [Unpaired].
func match(before, after []fingerprint) []int {
	// Each key leaves out what may differ.
	type key = fingerprint
	exact := func(f key) (key, bool) { return f, true }
	editedInPlace := func(f key) (key, bool) {
		return key{topic: f.topic, message: f.message, above: f.above, below: f.below}, true
	}
	lineAddedAbove := func(f key) (key, bool) {
		return key{topic: f.topic, message: f.message, line: f.line, below: f.below}, true
	}
	moved := func(f key) (key, bool) { return key{topic: f.topic, message: f.message, line: f.line}, true }
	editedAndMoved := func(f key) (key, bool) { return key{topic: f.topic, message: f.message}, true }
	// Without a subject, one line may have many faults, which only their messages tell apart.
	reworded := func(f key) (key, bool) { return key{topic: f.topic, breach: f.breach, line: f.line}, f.subject != "" }

	pairs := Pair(before, after, exact, editedInPlace, lineAddedAbove, moved, editedAndMoved, reworded)
	for i, old := range pairs {
		if old != Unpaired && before[old].severity == finding.Warning && after[i].severity == finding.Error {
			pairs[i] = Unpaired
		}
	}
	return pairs
}

func (c Change) fingerprints() (before, after []fingerprint) {
	unmoved := func(path string) string { return path }
	return c.Before.fingerprints(unmoved), c.After.fingerprints(c.Origin)
}

// lineNumber matches where a message points at another line: "at line 12", or "api/db.go:12:3".
var lineNumber = lazy.Regexp(`(?P<before>\bline |\.[A-Za-z]+:)\d+(?::\d+)?`)

func (s Side) fingerprints(origin func(string) string) []fingerprint {
	fingerprints := make([]fingerprint, len(s.Findings))
	for i, f := range s.Findings {
		asBefore := oldNames(f, origin)
		m := fingerprint{
			topic:    topic{rule: f.Rule, file: origin(f.Pos.Filename), subject: asBefore.Replace(f.Subject)},
			severity: f.Severity,
			breach:   f.Breach,
			message:  lineNumber().ReplaceAllString(asBefore.Replace(cmp.Or(f.Private, f.Message)), "${before}"),
			line:     printable.OneLine(f.Line),
		}
		if text := s.Snapshot.Text(f.Pos.Filename); text != nil {
			m.above = printable.OneLine(text.Line(max(1, f.Pos.Line-1)))
			m.below = printable.OneLine(text.Line(f.Pos.Line + 1))
		}
		fingerprints[i] = m
	}
	return fingerprints
}

// oldNames gives the files that a finding points at their names from before the change.
func oldNames(f finding.Finding, origin func(string) string) *strings.Replacer {
	names := []string{f.Pos.Filename, origin(f.Pos.Filename)}
	for _, related := range f.Related {
		names = append(names, related.Pos.Filename, origin(related.Pos.Filename))
	}
	return strings.NewReplacer(names...)
}
