// Package supersession checks that superseded records and their successors agree.
package supersession

import (
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/cycle"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that superseded records and their successors agree

A link on either side is enough. It is an error if a successor does not exist,
or if supersession runs in a circle. It is a warning if an accepted record
supersedes one that still says it is in force, or if a superseded record names
no successor and says no more. Superseding part of a record, or amending it,
leaves it in force.

Words after the claim may limit it, as in "Supersedes ADR-7 as far as retries
go". Where adrvet cannot tell, the older record stays in force and gets one
warning. It is also a warning if every successor was rejected, if a record that
was reinstated still says superseded, or if a record's constraints have ended
on an unclear claim or before its successor is accepted.

"check --fix" never changes a status. If the whole record was replaced, mark it
with "adrvet supersede" or "check --fix-unsafe".

Reported:

	Status: Superseded

Passes:

	Status: Superseded by ADR-12`

// Analyzer is the supersession rule.
var Analyzer = suite.Rule("supersession", doc, run)

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		loops := cycle.Find(log.Records, (*records.Record).Successors)
		for r, loop := range loops {
			f := p.Errorf(r.Pos("superseded_by", "status"), "supersession runs in a circle: %s", loop)
			for _, next := range r.Successors() {
				if next != r && loops[next] != "" {
					f.See(next.Pos("superseded_by", "status"), "its successor %s", next)
				}
			}
		}
	}
	for r := range p.Records() {
		checkEdges(p, r)
		checkStatus(p, r)
		checkUnclear(p, r)
		checkEnd(p, r)
	}
}

func checkEdges(p *rule.Pass, r *records.Record) {
	for _, e := range r.Out(records.SupersededBy) {
		if e.Dangling() {
			// Among records that are named by date, a number may be one that only their site gives.
			mayBeSiteNumber := !r.Typed() && r.Number == "" && e.Number != ""
			p.Reportf(suite.ErrorIf(!mayBeSiteNumber), e.Pos, "%s is superseded by %s, which does not exist", r, name(e))
		} else if e.To == r {
			p.Errorf(e.Pos, "%s is superseded by itself; name its successor", r)
		}
	}
	if r.Typed() {
		return // the edges rule is stricter
	}
	for _, e := range r.Out(records.Supersedes) {
		mayMeanEarlierText := r.Letter != "" || e.Proviso != "" // ADR-7a of ADR-7, or "ADR-7 (v1)"
		if e.To == r && !mayMeanEarlierText {
			p.Warnf(e.Pos, "%s supersedes itself; name the older record", r)
		} else if e.Dangling() && !onceExisted(r.Log, e.Ref) {
			p.Warnf(e.Pos, "%s supersedes %s, which does not exist", r, name(e))
		}
	}
}

// onceExisted reports whether a number is in the archive or retired. Some logs delete what they replace.
func onceExisted(log *records.Log, ref records.Ref) bool {
	return log.Archive.Lookup(ref) != nil || log.Config.Retired.Contains(ref.Family())
}

// name returns what an edge calls its record, unless that is a link's text with no number in it.
func name(e *records.Edge) string {
	if strings.Contains(e.Text, e.Number) {
		return e.Text
	}
	return "ADR-" + e.Number
}

func checkStatus(p *rule.Pass, r *records.Record) {
	switch {
	case r.Status == records.Superseded:
		hasSuccessor := len(r.Out(records.SupersededBy))+len(r.In(records.Supersedes)) > 0
		if !hasSuccessor && !explainsItsEnd(r) {
			p.Warnf(r.Pos("status"), "%s is superseded, but by what? Name the successor here, or name this record there", r)
		}
	case r.Status != "" && !r.Status.Stale() && r.Standing() == records.Superseded:
		successors := r.Successors()
		names := suggest.Join(records.IDs(successors), "and")
		f := p.Warnf(r.Pos("status"), "%s is superseded by %s, but still says %s", r, names, r.Status)
		for _, successor := range successors {
			f.See(successor.Pos("supersedes"), "%s, which replaces it", successor)
		}
		f.Fix = backLink(r)
	}
}

// explainsItsEnd reports whether an ordinary record says in a sentence what
// came after it: "Superseded, since the queue went with the old worker."
func explainsItsEnd(r *records.Record) bool {
	const fewestWords = 7
	if r.Typed() {
		return false
	}
	if len(strings.Fields(r.Get("status").String())) >= fewestWords {
		return true
	}
	for line := range strings.Lines(r.File.Text[r.Body.Start:r.Body.End]) {
		if len(strings.Fields(line)) >= fewestWords && passiveSuccession().MatchString(line) {
			return true
		}
	}
	return false
}

// "The queue was replaced by the database's locks."
var passiveSuccession = lazy.Regexp(`(?i)\b(?:super[sc]eded|replaced) (?:by|with)\b|\bin favou?r of\b`)

// backLink writes the old record's side, if the log says outright what that is. One that
// was never accepted gets a note that says so, or it would count as accepted from then on.
//
// The fix is unsafe, since the successor may have replaced only a part, or been undone since.
func backLink(r *records.Record) *finding.Fix {
	successors := slices.DeleteFunc(edit.OutrightSuccessors(r), func(successor *records.Record) bool {
		return successor.Outcome() != records.Accepted || slices.Contains(successor.Successors(), r)
	})
	if len(successors) == 0 {
		return nil
	}
	e := edit.Of(r)
	e.SupersededBy(successors...)
	if r.Status != records.Accepted {
		e.Note(time.Now().Format(time.DateOnly), records.Superseded, "")
	}
	isSuperseded := func(now *records.Record) bool { return now.Status == records.Superseded }
	fix := suite.TriedFix(r, e, "Mark "+r.ID+" as superseded", isSuperseded)
	if fix != nil {
		fix.Unsafe = true
	}
	return fix
}
