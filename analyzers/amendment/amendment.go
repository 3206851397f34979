// Package amendment checks that both records of an amendment tell of it.
package amendment

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check that both records of an amendment tell of it

Whoever opens the older record must learn that a part of it has changed. It is
a warning if one of two records in force says that one amends the other, and the
other never names it. The fix writes the missing side. An amendment that is
hedged, or that may be about another record, is left alone. So is one by a
record still proposed, and one that involves an adr/v1 record, where "amends"
needs no other side.

Reported, while ADR-9 says "Amends: ADR-3":

	Status: Accepted

Passes:

	Status: Accepted
	Amended by: ADR-9`

// Analyzer is the amendment rule.
var Analyzer = suite.Rule("amendment", doc, run)

// A side is what one of the two records should say.
type side struct {
	field string
	verb  string
	lacks func(*records.Edge) bool // given an edge from the other record
	write func(*edit.Record, ...*records.Record)
}

var sides = []side{
	{field: records.AmendedBy, verb: "is amended by", lacks: edit.LacksAmendedBy, write: (*edit.Record).AmendedBy},
	{field: records.Amends, verb: "amends", lacks: edit.LacksAmends, write: (*edit.Record).Amends},
}

func run(p *rule.Pass) {
	for r := range p.Records() {
		for _, s := range sides {
			s.check(p, r)
		}
	}
}

func (s side) check(p *rule.Pass, r *records.Record) {
	var edges []*records.Edge
	var others []*records.Record
	for _, e := range r.Incoming {
		if isLive(e) && s.lacks(e) && !edit.IsAnswered(e) {
			edges = append(edges, e)
			others = append(others, e.From)
		}
	}
	if len(edges) == 0 {
		return
	}
	others = records.Sorted(others)
	f := p.Warnf(r.Pos("status"), "%s %s %s, but does not say so", r, s.verb, suggest.Join(records.IDs(others), "and"))
	f.About(r.ID)
	for _, e := range edges {
		f.See(e.Pos, "where %s says so", e.From)
	}
	f.Fix = s.fix(r, others)
}

// isLive reports whether an edge is an amendment that has been decided, of a record that still stands.
func isLive(e *records.Edge) bool {
	var amender, old *records.Record
	switch e.Field {
	case records.Amends:
		amender, old = e.From, e.To
	case records.AmendedBy:
		amender, old = e.To, e.From
	default:
		return false
	}
	return amender.InForce() && !old.Standing().Stale()
}

// fix writes the side.
func (s side) fix(r *records.Record, others []*records.Record) *finding.Fix {
	e := edit.Of(r)
	s.write(e, others...)
	return suite.TriedFix(r, e, "Write the other side in "+r.ID, func(now *records.Record) bool {
		return now.Status == r.Status && len(now.Out(s.field)) > len(r.Out(s.field))
	})
}
