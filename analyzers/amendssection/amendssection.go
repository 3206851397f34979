// Package amendssection checks that an amendment names a section that exists.
package amendssection

import (
	"cmp"
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that an amendment names a section that exists

"#4" matches the heading "4. Title", "#D2" matches "D2: Title", and a slug or a
whole heading matches in any letter case. It is an error if none does. It is a
warning to amend without naming a section, or to write a section after
"superseded_by", since neither says what stays in force.

Reported:

	amends: ADR-3

Passes:

	amends: ADR-3#Ranking`

// Analyzer is the amends-section rule.
var Analyzer = suite.Rule("amends-section", doc, run)

func run(p *rule.Pass) {
	for r := range p.TypedRecords() {
		for _, e := range r.Edges {
			switch {
			case e.To == nil || e.To.Unreadable || e.Field == records.AmendedBy:
			case e.Field == records.SupersededBy && e.Section != "":
				p.Warnf(e.Pos, "superseded_by cannot name a section; write amends: %s#%s in %s", r, e.Section, e.To)
			case e.Field == records.Amends && e.Section == "":
				p.Warnf(e.Pos, "amends names no section of %s; add #SECTION, or use extends if nothing is replaced", e.Text)
			case e.Section != "" && !hasSection(e):
				p.Errorf(e.Pos, "%s has no section %q; %s", e.To, e.Section, hint(e)).
					See(e.To.Pos(), "the record that it names")
			}
		}
	}
}

func hasSection(e *records.Edge) bool {
	return slices.ContainsFunc(e.To.Log.Find(e.Ref), func(r *records.Record) bool { return r.Section(e.Section) != nil })
}

func hint(e *records.Edge) string {
	var names []string
	for _, h := range e.To.Headings() {
		if h.Level > 1 {
			label, _ := records.SplitHeading(h.Text)
			names = append(names, cmp.Or(label, h.Text))
		}
	}
	if names == nil {
		return "it has none"
	}
	return suggest.Hint(e.Section, names)
}
