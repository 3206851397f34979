// Package citationsection reports citations of a section or a clause that the record lacks.
package citationsection

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report citations of a section or a clause that the record lacks

It is a warning if "ADR-12#4" or "ADR-12 D4" names nothing in the record. A
free-form pointer, such as "§3" or "phase 2", is not checked.

Reported, when ADR-12 has the clauses D1 and D2:

	// Retries are capped (ADR-12 D4).

Passes:

	// Retries are capped (ADR-12 D2).`

// Analyzer is the citation-section rule.
var Analyzer = suite.Rule("citation-section", doc, run)

func run(p *rule.Pass) {
	// The public API does not tell what it leaves alone.
	for c := range suite.Citations(p, lacksSection) {
		if suite.LeavesAlone(p, *c, c.DatedBy()) {
			continue
		}
		r := c.Records[0]
		p.Warnf(c.Pos(), "%s has no section or clause %q%s", c.Text, c.WholeSection(), labels(r)).
			Until(c.File.Pos(c.End)).
			About(r.ID).
			See(r.Pos(), "the text of %s", r)
	}
}

// lacksSection reports whether a text cites a section that its record does not have.
func lacksSection(c *cite.Citation) bool {
	if c.Section == "" || c.Records == nil {
		return false
	}
	return !slices.ContainsFunc(c.Records, c.SectionIn)
}

func labels(r *records.Record) string {
	var all []string
	for _, h := range r.Headings() {
		if label, _ := records.SplitHeading(h.Text); label != "" && h.Level > 1 {
			all = append(all, label)
		}
	}
	if all == nil {
		return ""
	}
	return "; it has " + suggest.Join(all, "and")
}
