// Package citationproposed reports citations of records that were never accepted.
package citationproposed

import (
	"slices"

	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/records"
)

const doc = `report citations of records that were never accepted

It is a warning to cite a proposed or draft record: either the code is ahead of
the decision, or the record was never brought up to date. A bare number counts
if any member of its family is proposed.

Reported, while ADR-9 is a draft:

	// Uploads are chunked (ADR-9).

Passes after:

	adrvet accept 9`

// Analyzer is the citation-proposed rule.
var Analyzer = rule.New("citation-proposed", doc, run)

func run(p *rule.Pass) {
	for c := range p.Citations() {
		i := slices.IndexFunc(c.Records, func(r *records.Record) bool { return r.Standing() == records.Proposed })
		if i >= 0 && !c.Historical() {
			p.Warnf(c.Pos(), "%s is still proposed; accept it if this is built", c.Records[i]).About(c.Records[i].ID)
		}
	}
}
