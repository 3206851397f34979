package citationenactment

import (
	"fmt"
	"go/token"
	"path"
	"slices"

	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkUses reports the users of cut code in a Go package.
func checkUses(p *rule.Pass) {
	if len(p.Analysis.Files) == 0 || !slices.ContainsFunc(p.Repo().Logs, (*records.Log).HasCut) {
		return
	}
	uses, _ := p.Analysis.ResultOf[governed.Analyzer].([]governed.Use) // nil in a run without Facts
	// The passes share these, so that each go.mod is read once.
	modules := suite.Scope(p).GoModules()
	for _, use := range uses {
		if use.Module == "" || use.Module == modules[modules.Holding(path.Dir(use.File))] {
			checkUse(p, p.Position(use.Pos), use)
		}
	}
	checkExcluded(p, modules)
}

// checkUse reports a use of cut code, unless it is in cut code itself.
func checkUse(p *rule.Pass, pos token.Position, use governed.Use) {
	if _, isOwn := slices.BinarySearch(p.Files(), pos.Filename); !isOwn || !p.Repo().Has(use.File) {
		return
	}
	isCut := func(fact governed.Fact) bool { return cutsOf(cited(p, fact.File, fact.Numbers)) != nil }
	inside := governed.Fact{File: pos.Filename, Numbers: use.Inside}
	if !isCut(use.Fact) || isCut(inside) || slices.ContainsFunc(use.Within, isCut) {
		return
	}
	governing := cited(p, use.File, use.Numbers)
	cuts := cutsOf(governing)
	ids := records.IDs(slices.DeleteFunc(governing, func(r *records.Record) bool { return r.Cuts() == nil }))
	what := fmt.Sprintf("%s is governed by %s, about %s", use.Name, suggest.Join(ids, "and"), describe(cuts))
	report(p, pos, cuts, what)
}

// awaitsRemoval reports whether a log has a cut that is not yet enacted.
func awaitsRemoval(log *records.Log) bool {
	return slices.ContainsFunc(log.Ledger(), func(c records.Capability) bool {
		return c.Cut() != nil && !c.Cut().Enacted()
	})
}

// cited looks the numbers up as they stand in a file, where some may be another project's.
func cited(p *rule.Pass, file string, numbers []string) []*records.Record {
	var found []*records.Record
	for _, c := range p.CitationsIn(file) {
		if slices.Contains(numbers, c.Number) {
			found = append(found, c.Records...)
		}
	}
	return records.Sorted(found)
}
