// Package finding is what a rule reports, under any driver.
package finding

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records/source"
)

// A Severity says whether a finding fails a run. A rule that is unsure warns (ADR-4).
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one thing worth fixing.
type Finding struct {
	Rule     string
	Severity Severity
	Pos      token.Position // its Filename is relative to the repository root
	Message  string
	Subject  string // the record or target that it is about, when many findings may share it
	Line     string // the text of its line
	Fix      *Fix
}

// A Fix is a change to one file that resolves a finding.
type Fix struct {
	Message string
	Unsafe  bool // it may change what the text means
	File    *source.File
	Edits   []source.Edit
}

// About sets the finding's subject.
func (f *Finding) About(subject string) *Finding {
	f.Subject = subject
	return f
}

// Text returns the finding without its position.
func (f Finding) Text() string {
	return string(f.Severity) + ": " + printable.Text(f.Message) + " (" + f.Rule + ")"
}

// Sort orders findings by position.
func Sort(list []Finding) {
	slices.SortFunc(list, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Pos.Filename, b.Pos.Filename), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column,
			strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
	})
}

// Count returns how many findings have a severity.
func Count(list []Finding, severity Severity) int {
	n := 0
	for _, f := range list {
		if f.Severity == severity {
			n++
		}
	}
	return n
}
