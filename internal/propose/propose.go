// Package propose turns the prose of records into constraint lines.
//
// A proposal needs two things: a sentence that states a rule, which package claim finds, and names that the
// repository confirms, in its tree, its manifests, its imports or its history. Whatever is in doubt is left out.
package propose

import (
	"cmp"
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/base/progress"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// A Proposal is a line that a record could have, and whether the code keeps it.
type Proposal struct {
	*claim.Sentence // that it came from
	*verify.Result
}

// Options says what to read.
type Options struct {
	Records  []*records.Record     // those to propose for; none for all
	Progress func(done, total int) // of reading history; may be nil
}

// Reads reports whether a record's rules still hold, as far as the log says.
func Reads(r *records.Record) bool { return r.InForce() && r.Cuts() == nil && len(r.Problems) == 0 }

// Find returns the proposals, the broken ones first, and says which it could not look for.
func Find(ctx context.Context, snap *snapshot.Snapshot, opts Options) (list []Proposal, notes []string, err error) {
	readings := read(snap.Repo())
	isAsked := func(r *records.Record) bool { return len(opts.Records) == 0 || slices.Contains(opts.Records, r) }
	var asked []claim.Claim
	for _, reading := range readings {
		if isAsked(reading.record) {
			asked = append(asked, reading.claims...)
		}
	}
	past, notes := readPast(ctx, snap, asked, opts.Progress)

	defer progress.Begin(ctx, "trying the proposals")()
	present, err := findPresent(ctx, snap, asked)
	if err != nil {
		return nil, nil, err
	}
	var rules []rule
	for _, log := range snap.Repo().Logs {
		rules = append(rules, newCode(ctx, snap, log, past, present).rules(readings, isAsked)...)
	}
	list, err = try(ctx, snap, distinct(snap.Constraints(), rules))
	slices.SortStableFunc(list, func(a, b Proposal) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.Record.Path, b.Record.Path), a.Offset-b.Offset)
	})
	return list, notes, err
}

// rules returns what the code confirms of the records of its log. It reads backwards, to know what comes later.
func (c *code) rules(readings []reading, isAsked func(*records.Record) bool) []rule {
	var rules []rule
	later := map[string][]claim.Claim{} // by the names that they are about
	isReversed := func(r rule) bool { return slices.ContainsFunc(later[fold(r.name.Text)], r.isReversedBy) }
	for _, reading := range slices.Backward(readings) {
		if reading.record.Log != c.log {
			continue
		}
		asked := isAsked(reading.record)
		if asked {
			rules = append(rules, c.governed(reading.record, reading.sentences)...)
			for _, s := range slices.Backward(reading.sentences) {
				rules = append(append(rules, c.stated(s)...), c.layers(s)...)
			}
		}
		for _, cl := range slices.Backward(reading.claims) {
			if asked {
				found := slices.DeleteFunc(c.confirm(cl), isReversed)
				slices.Reverse(found)
				rules = append(rules, found...)
			}
			// One claim of a kind about a name and a subject takes back as much as many do.
			isAlike := func(other claim.Claim) bool { return other.Kind == cl.Kind && slices.Equal(other.Who, cl.Who) }
			for _, name := range cl.What {
				if key := fold(name.Text); !slices.ContainsFunc(later[key], isAlike) {
					later[key] = append(later[key], cl)
				}
			}
		}
	}
	slices.Reverse(rules)
	return rules
}

type reading struct {
	record    *records.Record
	sentences []*claim.Sentence
	claims    []claim.Claim
}

// read returns what each record in force says, in the order of the logs.
func read(repo *records.Repo) []reading {
	var list []reading
	for _, log := range repo.Logs {
		for _, r := range log.Records {
			if Reads(r) {
				list = append(list, reading{record: r})
			}
		}
	}
	parallel.Each(len(list), func(_, i int) {
		list[i].sentences = claim.Sentences(list[i].record)
		list[i].claims = claim.In(list[i].sentences)
	})
	return list
}

// rank puts what is broken first, and what checks nothing last.
func (p Proposal) rank() int {
	switch {
	case p.Verdict() == verify.Broken:
		return 0
	case p.Constraint.Verb == constraint.Governs:
		return 2
	}
	return 1
}

// try checks some rules, and returns those that are sure to check something.
// The kept rules of one sentence share a line, where they can.
func try(ctx context.Context, snap *snapshot.Snapshot, rules []rule) ([]Proposal, error) {
	var drafts []*constraint.Constraint
	ruleOf := map[*constraint.Constraint]rule{}
	for _, r := range rules {
		if c := r.draft(snap.Constraints()); c != nil {
			drafts, ruleOf[c] = append(drafts, c), r
		}
	}
	results, err := verify.Check(ctx, snap, drafts, verify.Options{})
	if err != nil {
		return nil, err
	}
	var list []Proposal
	var last rule // of the last proposal, if that is kept
	for _, result := range results {
		r := ruleOf[result.Constraint]
		isBroken := result.Verdict() == verify.Broken
		isFaulty := len(result.Problems)+len(result.Flaws) > 0 || result.Verdict() == verify.NotChecked
		if isFaulty || (isBroken && r.unlessBroken) {
			continue
		}
		if joined, ok := last.join(r); ok && !isBroken {
			if c := joined.draft(snap.Constraints()); c != nil {
				list[len(list)-1].Constraint, last = c, joined
				continue
			}
		}
		list, last = append(list, Proposal{Sentence: r.from, Result: result}), r
		if isBroken {
			last = rule{}
		}
	}
	return list, nil
}
