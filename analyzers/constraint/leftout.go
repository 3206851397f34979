package constraint

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkLeftOut reports the constraints of a page in a log's folder that would bind, were it read as a record.
func checkLeftOut(p *rule.Pass) {
	for _, skip := range p.Repo().LeftOut {
		page := p.Repo().DraftOf(skip.Path)
		if page == nil {
			continue
		}
		// With neither a status nor a decision, it is a guide, and its block is an example.
		decides := page.Status == records.Accepted || (page.Status == "" && page.FindSection("Decision") != nil)
		if !decides {
			continue
		}
		for _, c := range constraint.Parse(page).Constraints {
			if !isRepeated(p, c) {
				p.Warnf(c.Pos, "this page is not read as a record (%s), so its constraints bind nothing", skip.Reason)
				break
			}
		}
	}
}

// isRepeated reports whether the record with the page's number has the same line, as its next version may.
func isRepeated(p *rule.Pass, c *constraint.Constraint) bool {
	isSame := func(other *constraint.Constraint) bool { return other.Text == c.Text }
	return slices.ContainsFunc(c.Record.Log.Lookup(c.Record.Ref), func(r *records.Record) bool {
		return slices.ContainsFunc(suite.Scope(p).Constraints().Blocks(r).Constraints, isSame)
	})
}
