package citationenactment

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkUses reports the users of cut code, other than cut code itself.
func checkUses(p *rule.Pass, uses []governed.Use) {
	for _, use := range uses {
		pos := p.Position(use.Pos)
		file := pos.Filename
		if !suite.Scope(p).Covers(file) || !p.Repo().Has(use.File) {
			continue
		}
		governing := cited(p, use.File, use.Numbers)
		cuts := cutsOf(governing)
		if cuts == nil || cutsOf(cited(p, file, use.Inside)) != nil {
			continue
		}
		ids := records.IDs(slices.DeleteFunc(governing, func(r *records.Record) bool { return r.Cuts() == nil }))
		what := fmt.Sprintf("%s is governed by %s, about %s", use.Name, suggest.Join(ids, "and"), describe(cuts))
		report(p, pos, cuts, what)
	}
}

// cited looks the numbers up as they stand in a file, where some may be another project's.
func cited(p *rule.Pass, file string, numbers []string) []*records.Record {
	var found []*records.Record
	if f := suite.Scope(p).Cited(p.Context(), file); f != nil {
		for _, c := range f.Citations {
			if slices.Contains(numbers, c.Number) {
				found = append(found, c.Records...)
			}
		}
	}
	return records.Sorted(found)
}
