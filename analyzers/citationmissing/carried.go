package citationmissing

import (
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/disposition"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// fates holds each log's dispositions, which are read once a citation needs them.
type fates map[*records.Log][]disposition.Row

func (all fates) rows(repo *records.Repo, log *records.Log) []disposition.Row {
	rows, read := all[log]
	if !read && repo.Has(disposition.File(log)) {
		rows, _, _ = disposition.Read(repo.Source, log) // its faults are the dispositions rule's
		all[log] = rows
	}
	return rows
}

// of says what became of an archived record, or returns "".
func (all fates) of(p *rule.Pass, log *records.Log, old *records.Record) string {
	for _, row := range all.rows(p.Repo(), log) {
		if ref, _ := row.Ref(); ref.Number != old.Number {
			continue
		}
		var targets []*records.Record
		for _, target := range row.Targets {
			ref, _ := records.ParseRef(target.String())
			targets = append(targets, log.Find(ref)...)
		}
		switch names := suggest.Join(records.IDs(targets), "and"); {
		case row.Kind() == disposition.Retired:
			return ", and was retired"
		case row.Kind() == disposition.Merged && names != "":
			return ", and was merged into " + names
		case row.Kind() == disposition.Carried && names != "":
			return ", and was carried forward as " + names
		}
	}
	return ""
}
