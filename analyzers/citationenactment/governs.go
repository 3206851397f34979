package citationenactment

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// A claim is one statement of what a record governs.
type claim struct {
	record *records.Record
	pos    token.Position
	covers func(file string) bool
	loose  bool // a field such as "affects", which does not say that the files are the record's own
}

// checkGoverned reports the files that the records of an open cut govern, and that no record in force does.
func checkGoverned(p *rule.Pass) {
	if !slices.ContainsFunc(p.Repo().Logs, awaitsRemoval) {
		return
	}
	set := suite.Scope(p).Constraints() // the constraint language is public as text, and not as Go types
	var doomed, kept []claim
	for r := range p.Repo().Records() {
		for _, c := range claimsOf(set, r) {
			switch {
			case openCuts(r) != nil && !c.loose:
				doomed = append(doomed, c)
			case r.Enforceable() && r.Verb() != "cut":
				kept = append(kept, c)
			}
		}
	}

	for _, file := range p.Files() {
		covers := func(c claim) bool { return c.covers(file) }
		isDoomed := slices.ContainsFunc(doomed, covers) && !slices.ContainsFunc(kept, covers)
		if isDoomed && !p.Repo().Gone(file) { // git lists a deleted file until that is staged
			reportGoverned(p, file, doomed)
		}
	}
}

// reportGoverned puts a file on the worklist of each cut that claims it, once.
func reportGoverned(p *rule.Pass, file string, doomed []claim) {
	reported := map[*records.Record]bool{}
	for _, c := range doomed {
		cuts := openCuts(c.record)
		if !c.covers(file) || reported[cuts[0]] || constraint.InLog(c.record.Log, file) {
			continue
		}
		reported[cuts[0]] = true
		what := fmt.Sprintf("this file is governed by %s, about %s", c.record, describe(cuts))
		report(p, source.Start(file), cuts, what).See(c.pos, "what the record governs")
	}
}

// claimsOf returns what a record that was accepted governs, less the lines that another has ended.
func claimsOf(set *constraint.Set, r *records.Record) (claims []claim) {
	if r.Outcome() != records.Accepted {
		return nil
	}
	for _, line := range set.Of(r) {
		if line.Verb == constraint.Governs && set.EndedBy(line) == nil {
			covers := func(file string) bool { return set.AppliesToAny(line, file) }
			claims = append(claims, claim{record: r, pos: line.Pos, covers: covers})
		}
	}
	for _, place := range constraint.FieldPlaces(r) {
		claims = append(claims, claim{record: r, pos: place.Pos, covers: place.Covers, loose: place.Field != "governs"})
	}
	return claims
}

// openCuts returns the cuts, not yet enacted, that take away what a record is about. A cut is about what it cuts.
func openCuts(r *records.Record) []*records.Record {
	cuts := cutsOf([]*records.Record{r})
	isCutBy := func(c records.Capability) bool { return c.Cut() == r }
	isCurrentCut := r.Verb() == "cut" && slices.ContainsFunc(r.Log.Ledger(), isCutBy)
	if isCurrentCut && !r.Log.Config.Lint.Drops("citation-enactment") {
		cuts = []*records.Record{r}
	}
	if cuts = slices.DeleteFunc(cuts, (*records.Record).Enacted); len(cuts) == 0 {
		return nil
	}
	return cuts
}
