// Package suite is what adrvet's own rules share, beyond the public packages rule and graph.
package suite

import (
	"fmt"
	"go/token"
	"iter"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// Rule is [rule.New] for a rule that has a section in the manual.
func Rule(id, doc string, run func(*rule.Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	a := rule.New(id, doc, run, requires...)
	a.URL = "https://github.com/adrvet/adrvet/blob/main/docs/rules.md#" + id
	return a
}

// Scope returns what lies behind a pass's graph. Use the public API where it
// serves, and say in a comment why it does not.
func Scope(p *rule.Pass) *scope.Scope { return scope.Of(p.Analysis) }

// Citations yields those of a pass's citations that are wanted, with all that is known of them.
// Like [Scope], it needs a reason.
func Citations(p *rule.Pass, wanted func(*cite.Citation) bool) iter.Seq[*cite.Citation] {
	return func(yield func(*cite.Citation) bool) {
		for _, f := range Scope(p).Files {
			for i := range f.Citations {
				if c := &f.Citations[i]; wanted(c) && !yield(c) {
					return
				}
			}
		}
	}
}

// WouldFind returns the records that a citation would find if it gave another number.
func WouldFind(c cite.Citation, number string) (found []*records.Record) {
	ref := c.Ref
	ref.Number = number
	for _, log := range c.Logs() {
		found = append(found, log.Lookup(ref)...)
	}
	return found
}

// TriedFix returns an edit of a record as a fix, or nil unless the record then reads as it was meant to.
// An editor or a Go driver applies a fix without checking its result.
func TriedFix(r *records.Record, e *edit.Record, message string, isMeant func(now *records.Record) bool) *finding.Fix {
	edits, err := e.Edits()
	if err != nil {
		return nil
	}
	data, err := r.File.Apply(edits...)
	if err != nil {
		return nil
	}
	if !r.Shared && !isMeant(r.Log.Draft(source.Decode(r.Path, data))) {
		return nil
	}
	return &finding.Fix{Message: message, File: r.File, Edits: edits}
}

// Unseenf is [rule.Pass.Uncheckedf] for what is only a warning: no constraint or policy went unchecked.
func Unseenf(p *rule.Pass, pos token.Position, format string, args ...any) {
	report := Scope(p).Report(scope.RuleID(p.Analysis.Analyzer))
	report.Unchecked = append(report.Unchecked, scope.Gap{Pos: pos, Message: fmt.Sprintf(format, args...)})
	p.KeepWaivers()
}

// ErrorIf returns Error if the condition holds, and Warning otherwise.
func ErrorIf(condition bool) finding.Severity {
	if condition {
		return finding.Error
	}
	return finding.Warning
}

// Problems reports faults that were found while reading.
func Problems(p *rule.Pass, problems []node.Problem) {
	for _, problem := range problems {
		p.Reportf(ErrorIf(!problem.Warning), problem.Pos, "%s", problem.Message)
	}
}

// NotIn ends the message about an id that an upstream lacks. It names no commit, so that it outlasts the pin.
func NotIn(u *records.Upstream) string {
	if u.Commit == "" {
		return "does not exist in the checkout of upstream " + u.Name.Text
	}
	return "does not exist at the pinned commit of upstream " + u.Name.Text + "; if it is newer, run adrvet sync --update"
}
