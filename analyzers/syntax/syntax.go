// Package syntax checks that each record can be read.
package syntax

import (
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that each record can be read

It is an error if a record cannot be opened or holds a merge conflict, or if its
frontmatter is invalid, never closed or has a key twice. The record still
resolves by its file name, so one fault gives one finding. It is a warning if a
"#" cuts unquoted text short (with a fix), if a date does not exist, if a record
is empty, or if a file could not be scanned.

Reported:

	via: PR #612

Passes:

	via: "PR #612"`

// Analyzer is the syntax rule.
var Analyzer = suite.Rule("syntax", doc, run)

var looksLikeDate = lazy.Regexp(`^\d{4}-\d\d-\d\d$`)

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		for _, r := range log.Records {
			suite.Problems(p, r.Problems)
		}
	}
	for r := range p.Records() {
		for _, t := range r.Truncations() {
			whole := r.File.Text[t.Span.Start:t.Span.End]
			f := p.Warnf(r.File.Pos(t.Span.Start), "YAML reads %q as %q, since # starts a comment; quote it",
				whole, t.Value.Text)
			f.Until(r.File.Pos(t.Span.End))
			f.Fix = quote(r, t)
		}
		if strings.TrimSpace(r.File.Text) == "" {
			p.Warnf(r.Pos(), "this record is empty, so citations of it count as current; restore or remove it")
		}
		checkDate(p, r)
	}
	for _, skip := range p.Skipped() {
		p.Warnf(source.Start(skip.Path), "not scanned for citations: %s; list it under cite.exclude if that is fine",
			skip.Reason).About("skipped")
	}
}

// notText matches a value that YAML does not read as text: "false", "10", "2026-01-02".
var notText = lazy.Regexp(`^(?i:true|false|yes|no|on|off|null|~|[-+]?\d[\d_.:TZ+-]*)$`)

// quote returns the fix for a truncation, or nil if the "#" may well start a
// comment, as in "draft: false #todo" and "deciders: #fill this in".
func quote(r *records.Record, t records.Truncation) *finding.Fix {
	whole := r.File.Text[t.Span.Start:t.Span.End]
	isAllComment := t.Value.Text == "" && strings.Contains(whole, " ")
	if isAllComment || notText().MatchString(t.Value.Text) {
		return nil
	}
	return &finding.Fix{
		Message: "Quote the value",
		Unsafe:  t.Value == r.Get("status"), // "accepted #rejected" would then be another status
		File:    r.File,
		Edits:   []source.Edit{{Start: t.Span.Start, End: t.Span.End, New: edit.Quote(whole)}},
	}
}

func checkDate(p *rule.Pass, r *records.Record) {
	if r.Date == "" || r.Dated() {
		return
	}
	switch {
	case looksLikeDate().MatchString(r.Date):
		p.Warnf(r.Pos("date"), "there is no such day as %s; write YYYY-MM-DD", r.Date)
	case r.Verb() == "add", r.Verb() == "cut":
		p.Warnf(r.Pos("date"), "cannot tell which day %q is, and dates order each add and cut; write YYYY-MM-DD", r.Date)
	}
}
