package constraint

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

// checkClaims reports a record that says that it replaces an upstream's, whose lines bind all the same.
func checkClaims(p *rule.Pass, r *records.Record) {
	if len(p.Repo().Upstreams) == 0 || r.File == nil || r.Standing().Stale() {
		return
	}
	set := suite.Scope(p).Constraints()
	isLifted := func(theirs *records.Record) bool {
		return slices.ContainsFunc(set.Of(r), func(c *constraint.Constraint) bool {
			return c.Verb == constraint.Lift && slices.Contains(set.LiftsFrom(c), theirs)
		})
	}
	binds := func(c *constraint.Constraint) bool { return c.Checks() && set.Binds(c) }
	isReported := map[*records.Record]bool{}
	for _, claim := range claimsOf(r) {
		for _, cited := range suite.Scope(p).UpstreamsIn(r.Path, claim.Text) {
			for _, theirs := range cited.Records {
				i := slices.IndexFunc(set.Of(theirs), binds)
				if i < 0 || isLifted(theirs) || isReported[theirs] {
					continue
				}
				isReported[theirs] = true
				p.Warnf(claim.Pos, "only its own log can supersede or amend %s, so its constraints still bind; "+
					"to end one here, write `lift %[1]s %s` in an adrvet block", theirs, set.Of(theirs)[i])
			}
		}
	}
}

// claimsOf returns what a record says that it supersedes or amends, in a field or at the start of a sentence.
func claimsOf(r *records.Record) []*node.Value {
	replaces := func(kind relation.Kind) bool { return kind.Field == records.Supersedes || kind.Field == records.Amends }
	var claims []*node.Value
	for _, f := range r.Fields {
		if replaces(relation.OfKey(f.Key)) {
			claims = append(claims, f.Value.Each()...)
		}
	}
	offset := 0
	for line := range strings.Lines(r.File.Text) {
		starts := append(relation.SentenceStarts(line), len(line))
		for i, start := range starts[:len(starts)-1] {
			sentence := line[start:starts[i+1]]
			if kind, _ := relation.Phrase(sentence); replaces(kind) {
				claims = append(claims, &node.Value{Pos: r.File.Pos(offset + start), Text: sentence})
			}
		}
		offset += len(line)
	}
	return claims
}
