// Package frozen checks that a decided record is not rewritten.
package frozen

import (
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that a decided record is not rewritten

A record that had left proposed at the base is history. It is an error to change
a field that is not mutable, to change or remove a line of the body, to lose a
"considered" or "concern" entry, to make its status proposed or unknown, or to
delete it. It is a warning to add text inside a section, unless that is a dated
note. An adr/v1 record may not lose a "concern" even while it is proposed.

It may gain text at its end, move, be reflowed, and have its links repaired. A
typo fix takes a waiver. It may gain an "adrvet" block, but no "lift", and no
constraint may be disabled. A status or a relation may end a constraint only
with a new record, or with a dated note such as the commands append. Under
adr/v1 the rule covers the kinds that list "mutable_after_accept"; for other
records, turn it on with "policy.frozen". What "adrvet renumber" writes is
allowed.

Reported, in an accepted record:

	-Sessions last one hour.
	+Sessions last one day.

Passes:

	 Sessions last one hour.
	+
	+## Amendment (2026-03-01)
	+
	+Sessions of service accounts last one day.`

// Analyzer is the frozen rule.
var Analyzer = suite.Rule("frozen", doc, run, rule.Declare(rule.Needs{History: frozentext.Freezes}))

func run(p *rule.Pass) {
	p.KeepWaivers() // one is needed until its change is in the base, which differs from run to run
	logs := slices.DeleteFunc(slices.Clone(p.Logs()), func(log *records.Log) bool { return !frozentext.Freezes(log) })
	if len(logs) == 0 {
		return
	}
	past := p.Compare(logs[0])
	if past == nil {
		return
	}
	for _, log := range logs {
		if then := past.Log(log); then != nil {
			checkLog(p, past, then, log)
			checkEnded(p, past, log)
		}
	}
}

func checkLog(p *rule.Pass, past *graph.Past, then, log *records.Log) {
	var unread []string
	moves := renumberings(past)
	for old, now := range past.Changes() {
		if old.Log != then {
			continue
		}
		mutable, frozen := terms(old, log)
		readable := now != nil && !now.Unreadable
		switch {
		case now != nil && now.File.Text == old.File.Text && now.Number == old.Number:
		// It has only moved.
		case old.Unreadable && (now == nil || readable):
			unread = append(unread, old.Path)
		case frozen && now == nil && deleted(p.Repo(), old):
			p.Errorf(source.Start(old.Path), "%s was %s and has been deleted; restore it, then supersede or archive it",
				old, old.Status).About(old.ID).OfChange(old.File.Text)
		case frozen && readable:
			comparison{Pass: p, old: following(old, now, moves), now: now, mutable: mutable}.check()
		case readable && old.Typed():
			comparison{Pass: p, old: following(old, now, moves), now: now}.checkKept("concern", "keeps every concern")
		}
	}
	if unread != nil {
		p.Notef("frozen did not compare %s that could not be read at the base, such as %s",
			suggest.Count(len(unread), "record"), unread[0])
	}
}

// deleted reports whether a record that no log has today is gone, and not just outside the logs' folders.
func deleted(today *records.Repo, old *records.Record) bool {
	return old.Shared || !today.Has(old.Path) || today.Gone(old.Path)
}

// The fields of a v0 record that tell its state, and not its decision.
var lifecycle = []string{"status", "implementation_status", "enforced_by"}

// terms reports whether a record was frozen, and which of its fields may
// change. Today's adr.yaml decides, for the kind that the record had then.
func terms(old *records.Record, log *records.Log) (mutable []string, frozen bool) {
	mutable = slices.Clone(lifecycle)
	frozen = frozentext.OptedIn(log.Config)
	var listed contract.Words
	if policy := log.Config.Policy.Frozen; policy != nil {
		listed = policy.Mutable
	}
	if old.Contract() == contract.V1 && log.Typed() {
		kind := log.Config.Kind(old.Front.Get("kind").String())
		if kind == nil {
			kind = old.Kind()
		}
		if kind == nil {
			return nil, false
		}
		mutable = nil
		frozen = kind.Frozen
		listed = slices.Concat(listed, kind.Mutable)
	}
	for _, w := range listed {
		mutable = append(mutable, records.Key(w.Text))
	}
	decided := old.Status != "" && old.Status != records.Proposed
	return mutable, frozen && decided
}

// A comparison is of a frozen record with what it has become.
type comparison struct {
	*rule.Pass
	old, now *records.Record
	mutable  []string
	outcome  string // what the part in hand has become
}

// of returns the comparison of one part of the record, given what that has become.
func (c comparison) of(outcome string) comparison {
	c.outcome = outcome
	return c
}

func (c comparison) errorf(pos token.Position, format string, args ...any) {
	c.identify(c.Errorf(pos, format, args...))
}

// identify says which record a finding is about, and which change to it.
func (c comparison) identify(f *finding.Finding) {
	f.About(c.old.ID).OfChange(c.old.File.Text, c.outcome)
}

// renumbered reports whether the record has given up a number that was its alone, and does not say so.
func (c comparison) renumbered() bool {
	if c.old.Number == "" || c.now.Number == c.old.Number || frozentext.TellsOfNumber(c.now, c.old) {
		return false
	}
	twin := func(r *records.Record) bool { return r.Path != c.old.Path && r.Key() == c.old.Key() }
	return !slices.ContainsFunc(c.old.Log.Lookup(c.old.Ref), twin)
}

func (c comparison) check() {
	c.spendWaivers()
	c.of(c.now.ID + " " + string(c.now.Status)).checkIdentity()
	if !c.migrated() {
		c.checkFields()
	}
	lost := c.checkConstraints()
	c.checkBody(lost)
}

// checkIdentity checks the number and the status.
func (c comparison) checkIdentity() {
	switch {
	case c.renumbered():
		c.errorf(c.now.Pos(),
			"%s was %s and has been renumbered as %s; restore its number, which others cite, or use adrvet renumber",
			c.old, c.old.Status, c.now)
	case c.now.Status == records.Proposed:
		c.errorf(c.now.Pos("status"), "%s was %s and cannot return to proposed; write a new record that supersedes it",
			c.old, c.old.Status)
	case len(c.now.Declared) == 0 && len(c.old.Declared) > 0 && !c.now.Typed():
		c.errorf(c.now.Pos(), "%s was %s and has lost its status; restore it", c.old, c.old.Status)
	case c.now.Status == "" && len(c.now.Declared) > 0:
		c.errorf(c.now.Pos("status"), "%s was %s, and the unknown status %.60q would leave it open to edits; use a known one",
			c.old, c.old.Status, c.now.Declared[0].Text)
	}
}

// migrated reports whether the record has moved from v0 to v1, which rewrites its header.
func (c comparison) migrated() bool {
	return c.old.Contract() == contract.V0 && c.now.Contract() == contract.V1
}
