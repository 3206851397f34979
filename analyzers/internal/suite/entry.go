package suite

// This file has what the rules for adr/v1 share.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

// CheckKeys warns of each key of an entry that is nearly one that it lacks. Any other key is the team's own.
func CheckKeys(p *rule.Pass, entry *node.Value, known ...string) {
	absent := slices.DeleteFunc(slices.Clone(known), func(key string) bool { return entry.Get(key) != nil })
	for _, f := range entry.Fields {
		if meant := suggest.Nearest(f.Key, absent); meant != "" && !slices.Contains(known, f.Key) {
			p.Warnf(f.Value.Pos, "the key %q means nothing here; did you mean %q?", f.Key, meant)
		}
	}
}

// CheckParaphrase checks how an entry says that its words are not a quotation.
func CheckParaphrase(p *rule.Pass, entry *node.Value) {
	v := entry.Get("paraphrase")
	if _, isBool := v.Bool(); v != nil && !isBool {
		p.Errorf(v.Pos, "paraphrase must be true or false, not %q", v.String())
	}
}

// Predates reports whether one record's date is earlier than another's.
func Predates(a, b *records.Record) bool { return a.Dated() && b.Dated() && a.Date < b.Date }

// DecidedBefore reports whether an accepted record was decided before another of its log. Where
// their dates do not tell, their numbers do, unless each domain counts on its own.
func DecidedBefore(accepted, other *records.Record) bool {
	switch {
	case other.Outcome() == records.Proposed, Predates(accepted, other):
		return true
	case Predates(other, accepted), len(other.Log.Config.Domains) > 0:
		return false
	}
	return records.Sorted([]*records.Record{accepted, other})[0] == accepted
}
