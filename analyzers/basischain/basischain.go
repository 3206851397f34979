// Package basischain checks that every adr/v1 decision rests on something outside the log.
package basischain

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/cycle"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that every adr/v1 decision rests on something outside the log

A log that cites only itself can justify anything. It is an error if precedents
form a loop, or if following them reaches no other source. A rejected or
abandoned precedent grounds nothing, and a spec grounds through "decided_by".
It is a warning if the only way out is through a v0 or proposed record.

Reported, when ADR-4 names this record as its only precedent:

	basis:
	  - precedent: ADR-4

Passes:

	basis:
	  - evidence: benchmarks/export.txt`

// Analyzer is the basis-chain rule.
var Analyzer = suite.Rule("basis-chain", doc, run)

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		if log.Typed() {
			check(p, log)
		}
	}
}

func check(p *rule.Pass, log *records.Log) {
	loops := cycle.Find(log.Records, precedents)
	// A firm chain leaves the log through decided records. A loose one needs a v0 or proposed record.
	isFirmSource := func(r *records.Record) bool { return r.Unreadable || external(r) }
	isDecided := func(r *records.Record) bool { return r.Outcome() != records.Proposed }
	firm := grounded(log, isFirmSource, isDecided)

	isLooseSource := func(r *records.Record) bool { return firm[r] || untyped(r) }
	anyRecord := func(*records.Record) bool { return true }
	loose := grounded(log, isLooseSource, anyRecord)

	for _, r := range log.Records {
		if r.Kind() == nil || r.Front.Get("basis").Empty() || r.Outcome().Dropped() {
			continue
		}
		switch {
		case loops[r] != "":
			f := p.Errorf(r.Pos("basis"), "precedents form a loop: %s", loops[r])
			for _, next := range precedents(r) {
				if next != r && loops[next] != "" {
					f.See(next.Pos("basis"), "the basis of its precedent %s", next)
				}
			}
		case firm[r] || log.Config.Lint.Drops("basis-chain") || len(r.Out(records.Basis)) == 0:
			// With no precedent and no source, the entry is the basis rule's finding.
		case loose[r]:
			p.Warnf(r.Pos("basis"),
				"%s is grounded only through a v0 or proposed record; accept or migrate that, or add another source", r)
		default:
			p.Errorf(r.Pos("basis"), "the basis of %s never leaves the log; "+
				"add a source other than precedent, or a precedent that has one and was accepted", r)
		}
	}
}

func precedents(r *records.Record) []*records.Record {
	var next []*records.Record
	for _, e := range r.Out(records.Basis) {
		if e.To != nil && e.Source == "precedent" && !r.Outcome().Dropped() {
			next = append(next, e.To)
		}
	}
	return next
}

// grounded returns the records from which a chain reaches a source. It walks
// backwards from the sources, and so visits each edge once.
func grounded(log *records.Log, isSource, carries func(*records.Record) bool) map[*records.Record]bool {
	found := map[*records.Record]bool{}
	var queue []*records.Record
	for _, r := range log.Records {
		if isSource(r) {
			found[r] = true
			queue = append(queue, r)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if r.Outcome().Dropped() || !carries(r) {
			continue
		}
		for _, e := range r.In(records.Basis, records.DecidedBy) {
			if !found[e.From] {
				found[e.From] = true
				queue = append(queue, e.From)
			}
		}
	}
	return found
}

// untyped reports whether a record is too old to state a basis.
func untyped(r *records.Record) bool {
	return !r.Typed() || (r.Imported() && r.Front.Get("basis").Empty())
}

// external reports whether a record has a source outside the log, or is one, as a record of evidence is.
func external(r *records.Record) bool {
	kind := r.Kind()
	if kind != nil && !kind.IsDecision() && !kind.IsSpec() && r.Front.Get("basis").Empty() {
		return true
	}
	sources := 0
	for _, entry := range r.Front.Get("basis").Each() {
		for _, f := range entry.Fields {
			if f.Key != "precedent" && r.Log.Config.BasisSources.Has(f.Key) {
				sources += len(f.Value.Each())
			}
		}
	}
	// Evidence that is just another record counts only for what that record rests on.
	for _, e := range r.Out(records.Basis) {
		if e.Source == "evidence" {
			sources--
		}
	}
	return kind != nil && sources > 0
}
