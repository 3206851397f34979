package view

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
)

// Constraints is the lines of a record, or those that were tried.
type Constraints []Constraint

// A Constraint is one line, and whether the code keeps it.
type Constraint struct {
	Line       int            `json:"line"`
	Text       string         `json:"text"`
	Reason     string         `json:"reason,omitempty"`
	Binds      bool           `json:"binds"`
	Verdict    verify.Verdict `json:"verdict,omitempty"` // none for governs and lift
	Violations []Remark       `json:"violations"`        // whether or not they are waived
	Notes      []string       `json:"notes"`             // why it was not checked, or not fully
	Examined   int            `json:"examined"`          // the number of files that it looked at
	LeftOut    []Omission     `json:"left_out"`
	NearMisses []Remark       `json:"near_misses"`

	parsed *constraint.Constraint
}

// Parsed returns the line itself, or nil if it could not be read.
func (c Constraint) Parsed() *constraint.Constraint { return c.parsed }

// A Remark says something of a place in the code. It has no path if it is about a line that is in no record.
type Remark struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// An Omission is the files that a line leaves out for one reason.
type Omission struct {
	Reason  string `json:"reason"`
	Files   int    `json:"files"`
	Example string `json:"example"` // the first of them
}

// UncheckedLine describes a line that was not checked, and why.
func UncheckedLine(number int, text string, why ...string) Constraint {
	return Constraint{
		Line:       number,
		Text:       text,
		Verdict:    verify.NotChecked,
		Violations: []Remark{},
		Notes:      append([]string{}, why...),
		LeftOut:    []Omission{},
		NearMisses: []Remark{},
	}
}

// CheckedLine describes what checking a line found.
func CheckedLine(result *verify.Result) Constraint {
	c := result.Constraint
	line := UncheckedLine(c.Pos.Line, c.Text, slices.Concat(result.Problems, result.Gaps, result.Notes)...)
	for _, unread := range result.Unread {
		line.Notes = append(line.Notes, fmt.Sprintf("%s: %s", unread.Pos, unread.Message))
	}
	for _, flaw := range result.Flaws {
		line.Notes = append(line.Notes, flaw.Message)
	}
	line.Reason, line.Verdict, line.Examined = c.Reason, result.Verdict(), result.Examined
	line.parsed = c
	if !c.Checks() {
		line.Verdict = ""
	}
	for _, f := range result.Violations {
		remark := Remark{Path: f.Pos.Filename, Line: f.Pos.Line, Column: f.Pos.Column, Message: result.Offence(f)}
		line.Violations = append(line.Violations, remark)
	}
	for _, o := range result.LeftOut {
		line.LeftOut = append(line.LeftOut, Omission{Reason: string(o.Why), Files: len(o.Files), Example: o.Files[0]})
	}
	for _, miss := range result.NearMisses {
		remark := Remark{Path: miss.Pos.Filename, Line: miss.Pos.Line, Column: miss.Pos.Column, Message: miss.What}
		line.NearMisses = append(line.NearMisses, remark)
	}
	return line
}

// Any reports whether some line has a verdict.
func (list Constraints) Any(verdict verify.Verdict) bool {
	return slices.ContainsFunc(list, func(c Constraint) bool { return c.Verdict == verdict })
}

func (list Constraints) Write(p *Page) { p.columns("", p.constraintRows(list)) }

// constraintRows gives each line its verdict, and puts what explains that below it.
func (p *Page) constraintRows(list Constraints) (rows [][]string) {
	for _, c := range list {
		lines := []string{c.Text}
		if c.Reason != "" {
			lines[0] += "  # " + c.Reason
		}
		for _, detail := range p.constraintDetails(c) {
			lines = append(lines, "  "+detail)
		}
		rows = append(rows, labelledRows(string(c.Verdict), lines)...)
	}
	return rows
}

func (p *Page) constraintDetails(c Constraint) []string {
	const mostViolations, mostNearMisses = 10, 3
	details := p.remarks("", c.Violations, mostViolations)
	for _, note := range c.Notes {
		details = append(details, printable.OneLine(note))
	}
	if c.Examined > 0 || len(c.LeftOut) > 0 {
		details = append(details, "examined "+suggest.Count(c.Examined, "file"))
	}
	for _, o := range c.LeftOut {
		files := p.path(o.Example)
		if o.Files > 1 {
			files += fmt.Sprintf(" and %d more", o.Files-1)
		}
		details = append(details, fmt.Sprintf("left out %s: %s", files, o.Reason))
	}
	return append(details, p.remarks("near miss: ", c.NearMisses, mostNearMisses)...)
}

func (p *Page) remarks(prefix string, list []Remark, most int) (lines []string) {
	for i, r := range list {
		switch {
		case i == most:
			return append(lines, fmt.Sprintf("and %d more, which --format json lists", len(list)-i))
		case r.Path == "":
			lines = append(lines, prefix+r.Message)
		default:
			lines = append(lines, fmt.Sprintf("%s%s:%d: %s", prefix, p.path(r.Path), r.Line, r.Message))
		}
	}
	return lines
}
