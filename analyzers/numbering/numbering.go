// Package numbering checks that each number names one record.
package numbering

import (
	"path"
	"slices"
	"strconv"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/internal/tree"
	"github.com/adrvet/adrvet/records"
)

const doc = `check that each number names one record

It is an error if two records have the same number, since a citation could mean
either. It is a warning if the heading and the file name disagree, or if a v0
record lies outside its domain's "range" and is not among its "exceptions".

Reported, in 0021-cache.md:

	# 12. Cache the index

Passes:

	# 21. Cache the index`

// Analyzer is the numbering rule.
var Analyzer = rule.New("numbering", doc, run)

func run(p *rule.Pass) {
	for _, log := range p.Logs {
		first := map[string]*records.Record{}
		for _, r := range log.Records {
			if other := first[r.Key()]; other != nil && r.Number != "" {
				p.Errorf(r.Pos(), "%s is also the number of %s; renumber one", r, other.Path).About(r.ID)
			} else {
				first[r.Key()] = r
			}
		}
	}
	for r := range p.Records() {
		if headed := r.HeadingNumber(); headed != "" && r.Number != "" && headed != r.Number && headed != strconv.Itoa(r.Family()) {
			p.Warnf(r.Heading.Pos, "the heading says %s, and the file name says %s; citations follow the file name", headed, r.Number)
		}
		if !r.Typed() && r.Number != "" && !r.Archived {
			checkRange(p, r)
		}
	}
}

func checkRange(p *rule.Pass, r *records.Record) {
	for _, d := range r.Log.Config.Domains {
		inDomain := slices.ContainsFunc(d.Folders, func(w contract.Word) bool {
			return tree.Within(r.Path, path.Join(r.Log.Dir, w.Text)) || tree.Within(r.Path, r.Log.Path(w.Text))
		})
		if inDomain && d.Range != nil && !d.Range.Contains(r.Family()) && !slices.Contains(d.Exceptions, r.Family()) {
			p.Warnf(r.Pos(), "%s is outside %d to %d, the range of domain %s; renumber it, or list it under exceptions", r, d.Range.First, d.Range.Last, d.Key)
		}
	}
}
