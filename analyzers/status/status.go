// Package status checks that each record's status can be read.
package status

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each record's status can be read

Under adr/v1 it is an error if the status is missing or not one of its kind's.
In other logs it is a warning if the status cannot be read, or is given twice
and differs; a missing one is an error only if adr.yaml lists "statuses". Three or
more records with the same unknown word are one finding. Other words can be
taught under "aliases". A log that keeps no statuses can set "missing_status".

Reported:

	Status: Phase 2

Passes:

	Status: Accepted, phase 2 shipped`

// Analyzer is the status rule.
var Analyzer = suite.Rule("status", doc, run)

func run(p *rule.Pass) {
	for r, kind := range p.TypedRecords() {
		checkTyped(p, r, kind.Statuses.Texts())
	}
	var untyped []*records.Record
	for r := range p.Records() {
		if !r.Typed() {
			checkUntyped(p, r)
			untyped = append(untyped, r)
		}
	}
	checkWords(p, untyped)
	for _, log := range p.Logs() {
		noteUnread(p, log)
	}
}

func checkTyped(p *rule.Pass, r *records.Record, allowed []string) {
	switch status := r.Front.Get("status"); {
	case status.Empty():
		p.Errorf(r.Pos("status"), "%s has no status; %s", r, suggest.Hint("", allowed))
	case !status.Is(node.Scalar):
		p.Errorf(r.Pos("status"), "status must be one word, not %v", status.Kind)
	case !includes(allowed, status.String()):
		p.Errorf(r.Pos("status"), "unknown status %q; %s", status.String(), suggest.Hint(status.String(), allowed))
	}
}

// noteUnread remarks on a log in which most records have no status, since a clean run then says little.
func noteUnread(p *rule.Pass, log *records.Log) {
	unread := 0
	for _, r := range log.Records {
		if r.Outcome() == "" && !r.Unreadable && !r.Typed() {
			unread++
		}
	}
	if 2*unread > len(log.Records) {
		p.Notef("no status was read for %d of %s in %s, so citations of them count as current; "+
			"in adr.yaml, set missing_status: accepted if the log keeps none, or aliases if it goes by another word",
			unread, suggest.Count(len(log.Records), "record"), log.Dir)
	}
}

func checkUntyped(p *rule.Pass, r *records.Record) {
	listed := r.Log.Config.Statuses.Texts()
	if len(r.Declared) == 0 {
		if len(listed) > 0 && r.Outcome() == "" {
			p.Errorf(r.Pos("status"), "%s has no status; %s", r, suggest.Hint("", listed))
		}
		return
	}
	first := r.Declared[0]
	for _, d := range r.Declared[1:] {
		bothTrue := isRetired(first.Status) && isRetired(d.Status)
		agree := d.Status == first.Status || strings.EqualFold(d.Text, first.Text) || bothTrue
		if first.Status != "" && d.Status != "" && !agree {
			p.Warnf(d.Pos, "the status is %q here, and %q further up; keep one", d.Text, first.Text).
				See(first.Pos, "the first status")
		}
	}
}

func isRetired(s records.Status) bool { return s == records.Deprecated || s == records.Superseded }

// An unknownWord is the first word of a status that cannot be read.
type unknownWord struct {
	log  *records.Log
	word string
}

// checkWords reports the statuses that cannot be read. One alias mends all that share a word.
func checkWords(p *rule.Pass, list []*records.Record) {
	users := map[unknownWord][]*records.Record{}
	var words []unknownWord // in the order of the records
	for _, r := range list {
		if len(r.Declared) == 0 || r.Archived { // whose standing does not rest on its status
			continue
		}
		d := r.Declared[0]
		if d.Status != "" || includes(r.Log.Config.Statuses.Texts(), d.Text) {
			continue
		}
		first, _, _ := strings.Cut(records.Key(d.Text), "_")
		word := unknownWord{log: r.Log, word: first}
		if users[word] == nil {
			words = append(words, word)
		}
		users[word] = append(users[word], r)
	}
	for _, word := range words {
		reportUnknown(p, users[word])
	}
}

func reportUnknown(p *rule.Pass, users []*records.Record) {
	const (
		many    = 3
		message = "cannot read the status %.60q; start it with a word such as accepted, " +
			"or add yours under aliases in adr.yaml"
	)
	for _, r := range users {
		f := p.Warnf(r.Declared[0].Pos, message, r.Declared[0].Text)
		if len(users) >= many {
			others := suggest.Count(len(users)-1, "other record")
			f.See(users[1].Declared[0].Pos, "the first of %s with this word", others)
			return
		}
	}
}

func includes(list []string, word string) bool {
	return slices.ContainsFunc(list, func(s string) bool { return strings.EqualFold(s, word) })
}
