package site

// This file says how the code stands: each constraint's verdict, the other findings, and what remains to remove.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

const (
	violationRule = "violation"
	mostRemarks   = 200 // in one list
)

// A line is a constraint, and what became of it.
type line struct {
	view.Constraint
	Outcome  verdict
	Breaches shortlist[remark]
}

// A verdict says how the code stands to a line, once waivers and the record's standing are counted.
type verdict struct{ Word, Tone string }

var (
	broken     = verdict{"broken", "broken"}
	unchecked  = verdict{"not checked", proposed}
	excused    = verdict{"excused", proposed}
	kept       = verdict{"kept", inForce}
	wouldBreak = verdict{"would break", proposed}
)

// A breachKey is a breach, as check knows it.
type breachKey struct {
	subject, path string
	line          int
}

// addConstraints gives each record its lines. The findings say which breaches still count.
func (s *site) addConstraints(findings []finding.Finding) {
	reported := map[breachKey]bool{}
	for _, f := range findings {
		if f.Rule == violationRule {
			reported[breachKey{f.Subject, f.Pos.Filename, f.Pos.Line}] = true
		}
	}
	for _, e := range s.Entries {
		for _, shown := range e.Constraints {
			s.addLine(e, s.forbidden.maskLine(e.Path, shown), reported)
		}
		e.Verdict = worstOf(e.Lines)
		if e.Record().Unreadable && e.Record().InForce() {
			e.Verdict = unchecked // it may have lines
		}
	}
}

func (s *site) addLine(e *entry, shown view.Constraint, reported map[breachKey]bool) {
	var counted, others []remark
	for _, v := range shown.Violations {
		if u := s.snap.Repo().UpstreamOf(v.Path); u != nil { // as check reports it
			v.Path, v.Line = u.Name.Pos.Filename, u.Name.Pos.Line
		}
		breach := remark{place: s.place(v.Path, v.Line), Text: s.forbidden.maskBreach(e.Path, shown, v)}
		switch {
		case !shown.Binds:
			counted = append(counted, breach)
		case reported[breachKey{e.ID + " " + shown.Parsed().Key(), v.Path, v.Line}]:
			counted = append(counted, breach)
			e.breachedIn = append(e.breachedIn, v.Path)
		default:
			breach.Text += " (excused by a waiver, the baseline or a setting)"
			others = append(others, breach)
		}
	}
	breaches := firstOf(mostRemarks, slices.Concat(counted, others))
	e.Lines = append(e.Lines, line{Constraint: shown, Outcome: outcomeOf(e, shown, len(counted)), Breaches: breaches})
}

func outcomeOf(e *entry, c view.Constraint, counted int) verdict {
	binds := c.Binds || (c.Parsed() == nil && e.Record().Enforceable()) // an unread line was meant to
	switch {
	case c.Verdict == verify.Broken && !binds:
		return wouldBreak
	case !binds:
		return verdict{string(c.Verdict), outOfForce}
	case c.Verdict == verify.Kept:
		return kept
	case c.Verdict == verify.NotChecked:
		return unchecked
	case c.Verdict != verify.Broken:
		return verdict{string(c.Verdict), outOfForce}
	case counted == 0:
		return excused
	}
	return broken
}

// worstOf gives a record the verdict of its worst line, so that it is kept only if they all are.
func worstOf(lines []line) verdict {
	for _, v := range []verdict{broken, unchecked, excused, kept} {
		if slices.ContainsFunc(lines, func(l line) bool { return l.Outcome == v }) {
			return v
		}
	}
	return verdict{}
}

// FoldsLines reports whether a record has many lines that need no attention, which would push its text out of sight.
func (e *entry) FoldsLines() bool {
	const most = 4
	return len(e.Lines) > most && (e.Verdict == kept || e.Group() == outOfForce)
}

// FoldsBreaches reports whether a line has so many that they would push the next out of sight.
func (l line) FoldsBreaches() bool {
	const most = 10
	return len(l.Violations) > most
}

// Breaches counts the places where check reports that the code breaks the record.
func (e *entry) Breaches() int { return len(e.breachedIn) }

// A findingGroup is the findings of one rule at one level.
type findingGroup struct {
	Rule     string
	Severity finding.Severity
	Count    int
	Remarks  shortlist[remark]
}

// groupFindings puts errors first. It leaves violations to their records' pages.
func (s *site) groupFindings(findings []finding.Finding) (groups []findingGroup) {
	type key struct {
		severity finding.Severity
		rule     string
	}
	remarks := map[key][]remark{}
	for _, f := range findings {
		if f.Rule != violationRule {
			k := key{f.Severity, f.Rule}
			remarks[k] = append(remarks[k], s.remark(f.Pos.Filename, f.Pos.Line, f.Message))
		}
	}
	inOrder := func(a, b key) int {
		return cmp.Or(cmp.Compare(a.severity, b.severity), strings.Compare(a.rule, b.rule))
	}
	for _, k := range slices.SortedFunc(maps.Keys(remarks), inOrder) {
		list := remarks[k]
		groups = append(groups, findingGroup{k.rule, k.severity, len(list), firstOf(mostRemarks, list)})
	}
	return groups
}

// A capability is a row of the ledger, with its records.
type capability struct {
	view.Capability
	Entries  []*entry
	ToRemove shortlist[remark]
}

func (s *site) addLedger(ledger view.Ledger) {
	type key struct{ log, name string }
	about := map[key][]*entry{}
	for _, e := range s.Entries {
		for _, name := range e.Capabilities {
			about[key{e.Log, name}] = append(about[key{e.Log, name}], e)
		}
	}
	for _, c := range ledger {
		var remaining []remark
		for _, r := range c.Remaining {
			remaining = append(remaining, s.remark(r.Path, r.Line, r.Message))
		}
		s.Ledger = append(s.Ledger, capability{c, about[key{c.Log, c.Name}], firstOf(mostRemarks, remaining)})
	}
}

// IsActive reports whether the product has the capability today.
func (c capability) IsActive() bool { return c.State == records.Active }
