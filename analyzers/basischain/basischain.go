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
A source that is only the id or the path of a record counts as that record.
It is a warning if the only way out is through a v0 or proposed record, or if a
precedent had already been superseded.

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
	b := readBases(log)
	// A firm chain leaves the log through decided records. A loose one needs a v0 or proposed record.
	isFirmSource := func(r *records.Record) bool { return r.Unreadable || b.external[r] }
	isDecided := func(r *records.Record) bool { return r.Outcome() != records.Proposed }
	firm := b.grounded(log, isFirmSource, isDecided)

	isLooseSource := func(r *records.Record) bool { return firm[r] || untyped(r) }
	anyRecord := func(*records.Record) bool { return true }
	loose := b.grounded(log, isLooseSource, anyRecord)

	for _, r := range log.Records {
		if r.Kind() == nil || r.Front.Get("basis").Empty() || r.Outcome().Dropped() {
			continue
		}
		checkPrecedents(p, r)
		switch {
		case loops[r] != "":
			f := p.Errorf(r.Pos("basis"), "precedents form a loop: %s", loops[r])
			for _, next := range precedents(r) {
				if next != r && loops[next] != "" {
					f.See(next.Pos("basis"), "the basis of its precedent %s", next)
				}
			}
		case firm[r] || log.Config.Lint.Drops("basis-chain") || !b.internal[r]:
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

// checkPrecedents reports each precedent that had been replaced by the time that a record relied on it.
func checkPrecedents(p *rule.Pass, r *records.Record) {
	if r.Standing().Stale() || r.Log.Config.Lint.Drops("basis-chain") {
		return
	}
	for _, e := range r.Out(records.Basis) {
		if e.To == nil || e.Source != "precedent" {
			continue
		}
		for _, successor := range e.To.Successors() {
			if successor != r && successor.Outcome() == records.Accepted && suite.DecidedBefore(successor, r) {
				p.Warnf(e.Pos, "the precedent %s was superseded by %s before this record; rest on a decision in force",
					e.To, successor)
				break
			}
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
func (b bases) grounded(log *records.Log, isSource, carries func(*records.Record) bool) map[*records.Record]bool {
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
		for _, dependant := range b.dependants[r] {
			if !found[dependant] {
				found[dependant] = true
				queue = append(queue, dependant)
			}
		}
	}
	return found
}

// untyped reports whether a record is too old to state a basis.
func untyped(r *records.Record) bool {
	return !r.Typed() || (r.Imported() && r.Front.Get("basis").Empty())
}
