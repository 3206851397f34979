package constraint

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// checkLeftOut reports the constraints of a page in a log's folder that would bind, were it read as a record.
func checkLeftOut(p *rule.Pass) {
	for _, skip := range p.Repo().LeftOut {
		if c := firstUnbound(p, p.Repo().DraftOf(skip.Path)); c != nil {
			p.Warnf(c.Pos, "%s", whyUnbound(skip))
		}
	}
}

func whyUnbound(skip source.Skip) string {
	return "this page is not read as a record (" + skip.Reason + "), so its constraints bind nothing"
}

// firstUnbound returns the first line of a page that was meant to bind, or nil. The page may be nil.
func firstUnbound(p *rule.Pass, page *records.Record) *constraint.Constraint {
	if page == nil {
		return nil
	}
	// With neither a status nor a decision, it is a guide, and its block is an example.
	decides := page.Status == records.Accepted || (page.Status == "" && page.FindSection("Decision") != nil)
	for _, c := range constraint.Parse(page).Constraints {
		if decides && !isRepeated(p, c) {
			return c
		}
	}
	return nil
}

// isRepeated reports whether the record with the page's number has the same line, as its next version may.
func isRepeated(p *rule.Pass, c *constraint.Constraint) bool {
	isSame := func(other *constraint.Constraint) bool { return other.Text == c.Text }
	return slices.ContainsFunc(c.Record.Log.Lookup(c.Record.Ref), func(r *records.Record) bool {
		return slices.ContainsFunc(suite.Scope(p).Constraints().Blocks(r).Constraints, isSame)
	})
}
