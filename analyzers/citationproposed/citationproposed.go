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
roadmaps, tables of contents and lists of files.

Reported, while ADR-9 is a draft:

	// Uploads are chunked (ADR-9).

Passes after:

	adrvet accept 9`

// Analyzer is the citation-proposed rule.
var Analyzer = suite.Rule("citation-proposed", doc, run)

func run(p *rule.Pass) {
	for c := range p.Citations() {
		isProposed := func(r *records.Record) bool { return proposed(r, c.Section) != "" }
		first := slices.IndexFunc(c.Records, isProposed)
		if first < 0 || c.Historical() {
			continue
		}
		detail := suite.Detail(p, c)
		isSettled := func(family []*records.Record) bool { return !slices.ContainsFunc(family, isProposed) }
		if slices.ContainsFunc(detail.Meanings(), isSettled) {
			continue
		}
		if detail.AsProposal() || detail.Listed() || detail.Specimen() {
			continue
		}
		r := c.Records[first]
		what := proposed(r, c.Section)
		p.Warnf(c.Pos(), "%s %s", what, advice(r)).
			Until(c.End()).
			About(what).
			See(r.Pos("status"), "the status of %s", r)
	}
}

// advice says where a record stands, in its own word, and what to do about it.
func advice(r *records.Record) string {
	word := ownWord(r)
	switch {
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
