// Package finding is what a rule reports, under any driver.
package finding

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/source"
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
	return string(f.Severity) + ": " + Printable(f.Message) + " (" + f.Rule + ")"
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

// Printable escapes whatever could move the cursor, start a line or reorder
// text, so that words from a record stay words on a terminal or in a CI log.
func Printable(text string) string {
	unsafe := func(r rune) bool {
		return r == utf8.RuneError || unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	text = strings.ReplaceAll(text, "##[", `##\[`) // a command to a CI runner, anywhere in a line
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
