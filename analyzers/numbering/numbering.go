// Package numbering checks that each number names one record.
package numbering

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each number names one record

It is an error if two records have the same number, since a citation could mean
either. That holds for a new record and one that the base branch has gained
meanwhile, or one that was deleted. It is a warning if the heading and the file
name disagree, or if a v0 record lies outside its domain's "range" and is not
among its "exceptions". Its domain is the one that its "Area" or "Domain" field
names, or else that of its folder.

Reported, in 0021-cache.md:

	# 12. Cache the index

Passes:

	# 21. Cache the index`

// Analyzer is the numbering rule.
var Analyzer = suite.Rule("numbering", doc, run)

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		first := map[string]*records.Record{}
		for _, r := range log.Records {
			if other := first[r.Key()]; other != nil && r.Number != "" {
				p.Errorf(r.Pos(), "%s is also the number of %s; renumber one", r, other.Path).
					About(r.ID).
					See(other.Pos(), "the other record with that number")
			} else {
				first[r.Key()] = r
			}
		}
	}
	for r := range p.Records() {
		checkHeading(p, r)
		if !r.Typed() && r.Number != "" && !r.Archived {
			checkRange(p, r)
		}
	}
	if len(p.Logs()) > 0 {
		checkHistory(p)
	}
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

func checkRange(p *rule.Pass, r *records.Record) {
	d := domain(r)
	if d == nil || d.Range == nil {
		return
	}
	if !d.Range.Contains(r.Family()) && !slices.Contains(d.Exceptions, r.Family()) {
		p.Warnf(r.Pos(), "%s is outside %d to %d, the range of domain %s; renumber it, or list it under exceptions",
			r, d.Range.First, d.Range.Last, d.Key)
	}
}

// domain returns the domain that a record names, or else the one with the nearest folder, or nil.
func domain(r *records.Record) (found *contract.Domain) {
	named := cmp.Or(r.Get("area").String(), r.Get("domain").String())
	longest := 0
	for i, d := range r.Log.Config.Domains {
		if named != "" && vocab.Match(named, []string{d.Key, d.Name}) != "" {
			return &r.Log.Config.Domains[i]
		}
		for _, w := range d.Folders {
			within := tree.Within(r.Path, path.Join(r.Log.Dir, w.Text)) || tree.Within(r.Path, r.Log.Path(w.Text))
			if !within {
				continue
			}
			// Of two domains that share a folder, the one whose range holds the number wins.
			winsTie := len(w.Text) == longest && d.Range.Contains(r.Family())
			if len(w.Text) > longest || winsTie {
				found = &r.Log.Config.Domains[i]
				longest = len(w.Text)
			}
		}
	}
	return found
}
