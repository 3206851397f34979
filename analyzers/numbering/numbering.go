// Package numbering checks that each number names one record.
package numbering

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/policy/blocks"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each number names one record

It is an error if two records have the same number, since a citation could mean
either. That holds for a new record and one that the base branch has gained
meanwhile, or one that was deleted. It is only a warning if one page has no
decision, and may just go with the other.

It is a warning if the heading and the file name disagree, or if a v0 record
lies outside its domain's "range" and is not among its "exceptions". Its domain
is the one that its "Area" or "Domain" field names, or else that of its folder.
A number past the last range is fine once the domain's own is full, or once the
log goes on in sequence.

Reported, in 0021-cache.md:

	# 12. Cache the index

Passes:

	# 21. Cache the index`

// Analyzer is the numbering rule.
var Analyzer = suite.Rule("numbering", doc, run)

func run(p *rule.Pass) {
	plans := map[*records.Log]blocks.Plan{}
	for _, log := range p.Logs() {
		plans[log] = blocks.Of(log)
		first := map[string]*records.Record{}
		for _, r := range log.Records {
			if other := first[r.Key()]; other != nil && r.Number != "" {
				reportClash(p, r, other)
			} else {
				first[r.Key()] = r
			}
		}
	}
	for r := range p.Records() {
		checkHeading(p, r)
		if !r.Typed() && r.Number != "" && !r.Archived {
			checkRange(p, r, plans[r.Log])
		}
	}
	if len(p.Logs()) > 0 {
		checkHistory(p)
	}
}

func reportClash(p *rule.Pass, r, other *records.Record) {
	isSure := r.Typed() || (!mayAccompany(r, other) && !mayAccompany(other, r))
	p.Reportf(suite.ErrorIf(isSure), r.Pos(), "%s is also the number of %s; renumber one", r, other.Path).
		About(r.ID).
		See(other.Pos(), "the other record with that number")
}

// mayAccompany reports whether a page may only go with a record, as 0007-cache-rollout.md may with 0007-cache.md.
func mayAccompany(r, main *records.Record) bool {
	lacksStatus := r.Status == "" && !r.Unreadable
	extendsName := main.Slug != "" && strings.HasPrefix(r.Slug, main.Slug+"-")
	return (lacksStatus || extendsName) && !hasDecision(r) && hasDecision(main)
}

func hasDecision(r *records.Record) bool {
	return slices.ContainsFunc(r.Headings(), func(h source.Heading) bool { return page.IsDecisionHeading(h.Text) })
}

func checkHeading(p *rule.Pass, r *records.Record) {
	headed := r.HeadingNumber()
	if headed == "" || r.Number == "" {
		return
	}
	// ADR-7.1 may be headed with the number of its family, 7.
	if headed != r.Number && headed != strconv.Itoa(r.Family()) {
		p.Warnf(r.Heading.Pos, "the heading says %s, and the file name says %s; citations follow the file name",
			headed, r.Number)
	}
}

func checkRange(p *rule.Pass, r *records.Record, plan blocks.Plan) {
	d := blocks.Domain(r)
	if d == nil || d.Range == nil {
		return
	}
	isException := slices.Contains(d.Exceptions, r.Family())
	if !d.Range.Contains(r.Family()) && !isException && !plan.Allows(d, r.Family()) {
		p.Warnf(r.Pos(), "%s is outside %d to %d, the range of domain %s; renumber it, or list it under exceptions",
			r, d.Range.First, d.Range.Last, d.Key)
	}
}
