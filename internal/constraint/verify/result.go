package verify

// This file holds what checking one line found.

import (
	"cmp"
	"fmt"
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Verdict is what became of a constraint.
type Verdict string

// The verdicts.
const (
	Kept       Verdict = "kept"
	Broken     Verdict = "broken"
	NotChecked Verdict = "not checked"

	DoesNotApply Verdict = "does not apply" // only an upstream's line
)

// A Result is what checking one line found. No level, waiver or baseline has been applied to it.
type Result struct {
	Constraint *constraint.Constraint
	Violations []finding.Finding // by position
	Offending  []*imports.Edge   // the imports that break a ban
	Problems   []string          // what is wrong with the line itself, so that it checks less than it says
	Flaws      []Flaw            // what is wrong with it, or may be, though it is checked in full
	Gaps       []string          // what kept the check from seeing everything, and the remedy
	Unread     []Unread          // gaps that have a position in the code
	Notes      []string          // what such a line never sees, and might have mattered here
	Skipped    bool              // it needs types, which were turned off

	// Inapplicable says that the line is an upstream's, and that what it is about is not in this repository.
	Inapplicable bool

	// Futile is one of Problems that the line would have in any repository, or "".
	Futile string

	Coverage
}

// A Flaw is a fault in a line that does not change its verdict.
type Flaw struct {
	Severity finding.Severity
	Message  string
}

// Unread is a place in the code that a line could not see past.
type Unread struct {
	Pos     token.Position
	Message string
}

// isPartial reports whether some of what the line is about may not have been seen.
func (r *Result) isPartial() bool { return len(r.Problems)+len(r.Gaps)+len(r.Unread) > 0 }

// Verdict sums up the result. A governs or lift line with no problem is Kept.
func (r *Result) Verdict() Verdict {
	switch {
	case len(r.Violations) > 0:
		return Broken
	case r.Inapplicable:
		return DoesNotApply
	case r.isPartial() || r.Skipped:
		return NotChecked
	}
	return Kept
}

// violate reports what the code does, and the decision that it goes against.
func (r *Result) violate(pos, end token.Position, what string) {
	c := r.Constraint
	message := what + against(c)
	f := finding.Finding{Rule: "violation", Severity: finding.Error, Pos: pos, End: end, Message: message}
	f.Subject = c.Record.ID + " " + c.Key()
	if pos != c.Pos {
		f.See(c.Pos, "the constraint")
	}
	r.Violations = append(r.Violations, f)
}

// against ends the message of a violation.
func against(c *constraint.Constraint) string {
	record := c.Record.ID
	if c.Record.Title != "" {
		record += fmt.Sprintf(" (%s)", c.Record.Title)
	}
	text := fmt.Sprintf(", but %s says `%s`", record, c)
	if c.Reason != "" {
		text += ": " + c.Reason
	}
	return text
}

// Offence returns what the code does in one of the result's violations, without the line that it breaks.
func (r *Result) Offence(violation finding.Finding) string {
	return strings.TrimSuffix(violation.Message, against(r.Constraint))
}

func (r *Result) problemf(format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
}

func (r *Result) flawf(severity finding.Severity, format string, args ...any) {
	r.Flaws = append(r.Flaws, Flaw{Severity: severity, Message: fmt.Sprintf(format, args...)})
}

func (r *Result) gapf(format string, args ...any) {
	r.Gaps = append(r.Gaps, fmt.Sprintf(format, args...))
}

func (r *Result) violateAt(s sighting) {
	r.violate(s.pos, s.end, s.what)
	r.confide(s.private)
	if s.passage.IsValid() {
		r.Violations[len(r.Violations)-1].See(s.passage, "the chain passes through here")
	}
}

// violateIn reports that something is absent: in the file that lacks it, or else at the line.
func (r *Result) violateIn(d demand, what string) {
	c := r.Constraint
	if d.isFile {
		r.violate(source.Start(d.key), source.Start(d.key), what)
		return
	}
	r.violate(c.Pos, c.End, what)
	if d.key != "" { // a baseline must not excuse one folder for another
		r.Violations[len(r.Violations)-1].Subject += " (" + c.Relative(d.key) + ")"
	}
}

// cannotTell notes a version or a value that can be neither passed nor failed.
func (r *Result) cannotTell(pos token.Position, format string, args ...any) {
	message := fmt.Sprintf("`%s` cannot be checked here, since %s", r.Constraint, fmt.Sprintf(format, args...))
	r.Unread = append(r.Unread, Unread{Pos: pos, Message: message})
}

func comparePositions(a, b token.Position) int {
	return cmp.Or(strings.Compare(a.Filename, b.Filename), a.Offset-b.Offset)
}
