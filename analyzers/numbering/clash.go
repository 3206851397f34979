package numbering

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// A clash is a record whose number an earlier one has.
type clash struct{ later, first *records.Record }

func checkClashes(p *rule.Pass, log *records.Log) {
	clashes := findClashes(log)
	if log.Config.SharedNumbers || isHabit(clashes, log) {
		isOrdinary := func(c clash) bool { return !c.later.Typed() && !c.first.Typed() }
		reportHabit(p, log, slices.DeleteFunc(slices.Clone(clashes), func(c clash) bool { return !isOrdinary(c) }))
		clashes = slices.DeleteFunc(clashes, isOrdinary)
	}
	for _, c := range clashes {
		r, other := c.later, c.first
		mayBeMeant := mayAccompany(r, other) || mayAccompany(other, r)
		p.Reportf(suite.ErrorIf(r.Typed() || !mayBeMeant), r.Pos(),
			"%s is also the number of %s; renumber one", r, other.Path).
			About(r.ID).
			See(other.Pos(), "the other record with that number")
	}
}

// isHabit reports whether too many records share a number for that to be a slip.
func isHabit(clashes []clash, log *records.Log) bool {
	const several = 5
	return len(clashes) >= several && several*len(clashes) >= len(log.Records)
}

func reportHabit(p *rule.Pass, log *records.Log, clashes []clash) {
	if log.Config.SharedNumbers || len(clashes) == 0 {
		return
	}
	c := clashes[0]
	p.Warnf(c.later.Pos(), "%d records in %s have the number of another, as %s does here; "+
		"set shared_numbers: true in adr.yaml if that is meant, or renumber them", len(clashes), log.Dir, c.later).
		About("shared numbers").
		See(c.first.Pos(), "the other record with that number")
}

func findClashes(log *records.Log) []clash {
	var clashes []clash
	firstWith := map[string]*records.Record{}
	for _, r := range log.Records {
		first := firstWith[r.Key()]
		switch {
		case first == nil || r.Number == "":
			firstWith[r.Key()] = r
		case r.Archived && first.Archived && !r.Typed():
			// A citation of either is stale.
		case !isNamedByDate(r) || !isNamedByDate(first):
			clashes = append(clashes, clash{later: r, first: first})
		}
	}
	return clashes
}

func isNamedByDate(r *records.Record) bool {
	return !r.Typed() && naming.OpensWithDate(path.Base(r.Path))
}

// mayAccompany reports whether a page may only go with a record, as 0007-cache-rollout.md may with 0007-cache.md.
func mayAccompany(r, main *records.Record) bool {
	lacksStatus := r.Status == "" && !r.Unreadable
	extendsName := main.Slug != "" && strings.HasPrefix(r.Slug, main.Slug+"-")
	liesBelow := strings.HasPrefix(path.Dir(r.Path), path.Dir(main.Path)+"/")
	switch {
	case naming.TitleNamesPart(r.Heading.Text):
		return true
	case liesBelow && (lacksStatus || namesCompanion(path.Base(path.Dir(r.Path)))): // "reviews/0007-cache.md"
		return true
	case namesCompanion(r.Slug) && (lacksStatus || isWriteUp(r)): // "0007-gate-review.md"
		return true
	}
	return (lacksStatus || extendsName) && !hasDecision(r) && hasDecision(main)
}

// isWriteUp reports whether a page has many sections, and a decision in none.
func isWriteUp(r *records.Record) bool {
	const many = 4
	return len(r.Headings()) >= many && !hasDecision(r)
}

func namesCompanion(slug string) bool {
	return slices.ContainsFunc(outline.Words(slug), lexicon.NamesCompanion)
}

func hasDecision(r *records.Record) bool {
	return slices.ContainsFunc(r.Headings(), func(h source.Heading) bool { return page.IsDecisionHeading(h.Text) })
}
