// Package numbering checks that each number names one record.
package numbering

import (
	"slices"
	"strconv"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/policy/blocks"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each number names one record

It is an error if two records have the same number, since a citation could mean
either. That holds for a new record and one that the base branch has gained
meanwhile, or one that was deleted. It is only a warning if one page may just go
with the other, as a review or a lettered part does. Records that are named by
date may share a number, and so may archived records. Where a fifth of a log and
at least five records repeat one, that is one warning, and "shared_numbers: true"
in adr.yaml says that it is meant.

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
		checkClashes(p, log)
	}
	for r := range p.Records() {
		checkHeading(p, r)
		if !r.Typed() && r.Number != "" && !r.Archived {
			checkRange(p, r, plans[r.Log])
		}
	}
	checkHistory(p)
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
