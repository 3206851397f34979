// Package citationproposed reports citations of records that were never accepted.
package citationproposed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report citations of records that were never accepted

It is a warning to cite a proposed or draft record: either the code is ahead of
the decision, or the record was never brought up to date. A bare number counts
if any member of its family is proposed. Where a status is given by clause, as
in "Accepted for D1-D4; D5 remains proposed", a cited clause has its own.

A text that itself calls the record a draft or a plan is left alone. So are
roadmaps, reports, tables of contents and lists of links. A record that is
provisional or in progress expects the code to come first, and gives no warning.

Reported, while ADR-9 is a draft:

	// Uploads are chunked (ADR-9).

Passes after:

	adrvet accept 9`

// Analyzer is the citation-proposed rule.
var Analyzer = suite.Rule("citation-proposed", doc, run)

func run(p *rule.Pass) {
	// The signs that a text tells history or shows an example are guesses, and no promise to outsiders.
	for c := range suite.Citations(p, citesProposal) {
		if suite.LeavesAlone(p, *c, c.HiddenBy(cite.Proposed)) {
			continue
		}
		r := firstProposed(c.Records, c.Section)
		subject := proposed(r, c.Section)
		p.Warnf(c.Pos(), "%s %s", subject, advice(r)).
			Until(c.File.Pos(c.End)).
			About(subject).
			See(r.Pos("status"), "the status of %s", r)
	}
}

// citesProposal reports whether the cited record is surely one that awaits a decision.
func citesProposal(c *cite.Citation) bool {
	isSettled := func(family []*records.Record) bool { return firstProposed(family, c.Section) == nil }
	if isSettled(c.Records) || slices.ContainsFunc(c.Meanings(), isSettled) {
		return false
	}
	return !cite.IsUnderWay(ownWord(firstProposed(c.Records, c.Section))) && !mayMeanNamesake(c)
}

// mayMeanNamesake reports whether the proposed record shares its number with a settled one, which may be the one meant.
func mayMeanNamesake(c *cite.Citation) bool {
	draft := firstProposed(c.Records, c.Section)
	return slices.ContainsFunc(c.Records, func(r *records.Record) bool {
		mayBeSettled := r.Standing() == records.Accepted || r.Standing() == ""
		return r.Key() == draft.Key() && mayBeSettled && r != draft
	})
}

// firstProposed returns the first of a family that is proposed, or whose cited clause is, or nil.
func firstProposed(family []*records.Record, clause string) *records.Record {
	for _, r := range family {
		if proposed(r, clause) != "" {
			return r
		}
	}
	return nil
}

// advice says where a record stands, in its own word, and what to do about it.
func advice(r *records.Record) string {
	word := ownWord(r)
	switch {
	case r.Log.Upstream != "":
		return "is still proposed; have it accepted in its own repository if this is built"
	case word == "", strings.EqualFold(word, string(records.Proposed)):
		return "is still proposed; accept it if this is built"
	case cite.IsParked(word):
		return fmt.Sprintf("is %s; take it up again if this is built", strings.ToLower(word))
	}
	return fmt.Sprintf("is still proposed (%q); accept it if this is built", word)
}

// ownWord returns the word by which a record says that it is proposed, or "".
func ownWord(r *records.Record) string {
	for _, declared := range r.Declared {
		if declared.Status == records.Proposed && r.Status == records.Proposed {
			return declared.Text
		}
	}
	return ""
}

// proposed returns the id of a record, or of its cited clause, if that is proposed.
func proposed(r *records.Record, clause string) string {
	var status records.Status
	if clause != "" && !r.Unreadable && !r.Standing().Stale() {
		status = r.ClauseStatus(clause)
	}
	if status == records.Proposed {
		return r.ID + " " + clause
	} else if status == "" && r.Standing() == records.Proposed {
		return r.ID
	}
	return ""
}
