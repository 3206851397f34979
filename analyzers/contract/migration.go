package contract

import (
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/rule"
)

// isMigrating reports whether an adr/v1 log still has records to move.
func isMigrating(log *records.Log) bool {
	return log.Typed() && slices.ContainsFunc(log.Records, awaitsMigration)
}

// awaitsMigration reports whether a v0 record is still in use, and is one that "adrvet migrate" can move.
func awaitsMigration(r *records.Record) bool {
	if r.Contract() != contract.V0 || r.Unreadable || r.Standing().Stale() {
		return false
	}
	return outline.FormatOf(r.Path) == outline.Markdown && !r.Shared && r.Number != ""
}

// noteEdited tells of the v0 records that were edited since the base. A log moves over as its records are touched.
func noteEdited(p *rule.Pass, log *records.Log) {
	past, err := p.Past()
	if err != nil {
		return // nobody asked for this, so it is no gap
	}
	var edited []*records.Record
	for _, r := range log.Records {
		old := past.Was(r)
		if old != nil && !old.Unreadable && awaitsMigration(r) && old.File.Text != r.File.Text {
			edited = append(edited, r)
		}
	}
	switch len(edited) {
	case 0:
	case 1:
		p.Notef("%s was edited and is still v0; adrvet migrate %[1]s moves it to %s", edited[0], contract.V1)
	default:
		p.Notef("%s, such as %s, were edited and are still v0; adrvet migrate moves them to %s",
			suggest.Count(len(edited), "record"), edited[0], contract.V1)
	}
}
