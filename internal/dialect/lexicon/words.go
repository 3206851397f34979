// Package lexicon reads the words that records use for statuses and fields.
package lexicon

import (
	"strings"
	"sync"
)

// A Lexicon is the words of one log: the built-in ones, and the team's own.
// The zero Lexicon has only the built-in ones.
type Lexicon struct {
	Aliases map[string]string // a team's word, in lower case, to a status or a field
}

// A Status is what a status word means. It is "" for any other word.
type Status string

// The statuses, spelt as in package records.
const (
	Proposed   Status = "proposed"
	Accepted   Status = "accepted"
	Rejected   Status = "rejected"
	Abandoned  Status = "abandoned"
	Superseded Status = "superseded"
	Archived   Status = "archived"
	Deprecated Status = "deprecated"
)

// Stale reports whether a record with the status is not, and will not be, in force.
func (s Status) Stale() bool { return s != "" && s != Proposed && s != Accepted }

// english lists the words for each status, in lower case, between commas.
var english = map[Status]string{
	Proposed: `proposed, proposal, draft, drafting, pending, review, in review, under review, in-review,
		under-review, needs review, last call, final review, awaiting review, awaiting approval,
		not yet accepted, submitted, rfc, open, wip, work in progress, in discussion, under discussion,
		active discussion, in consideration, under consideration, on hold, deferred, postponed, provisional`,
	Accepted: `accepted, approved, implemented, implementable, active, living, adopted, decided, agreed,
		final, ratified, amended, revised, current, in force, in effect, done, complete, completed, shipped,
		partially accepted, partly accepted, partially implemented, partly implemented,
		conditionally accepted, provisionally accepted`,
	Rejected:   `rejected, declined, not accepted, denied`,
	Abandoned:  `abandoned, withdrawn, cancelled, canceled, dropped, discarded`,
	Superseded: `superseded, superceded, superseeded, replaced, fully superseded`,
	Archived:   `archived`,
	Deprecated: `deprecated, obsolete, obsoleted, retired, reverted, revoked`,
}

// statusWords maps each built-in word to its status.
var statusWords = sync.OnceValue(func() map[string]Status {
	words := map[string]Status{}
	for status, list := range english {
		for word := range strings.SplitSeq(list, ",") {
			words[strings.TrimSpace(word)] = status
		}
	}
	return words
})

// meaning returns the status that a word in lower case stands for. The team's word comes first.
func (l Lexicon) meaning(word string) Status {
	words := statusWords()
	if status, ok := words[l.Aliases[word]]; ok {
		return status
	}
	return words[word]
}
