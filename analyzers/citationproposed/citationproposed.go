// Package citationproposed reports citations of records that were never accepted.
package citationproposed

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report citations of records that were never accepted

It is a warning to cite a proposed or draft record: either the code is ahead of
the decision, or the record was never brought up to date. A bare number counts
if any member of its family is proposed. Where a status is given by clause, as
in "Accepted for D1-D4; D5 remains proposed", a cited clause has its own.

Reported, while ADR-9 is a draft:

	// Uploads are chunked (ADR-9).

Passes after:

	adrvet accept 9`

// Analyzer is the citation-proposed rule.
var Analyzer = suite.Rule("citation-proposed", doc, run)

func run(p *rule.Pass) {
	for c := range p.Citations() {
		if c.Historical() {
			continue
		}
		for _, r := range c.Records {
			if what := proposed(r, c.Section); what != "" {
				p.Warnf(c.Pos(), "%s is still proposed; accept it if this is built", what).
					Until(c.End()).
					About(what).
					See(r.Pos("status"), "the status of %s", r)
				break
			}
		}
	}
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
