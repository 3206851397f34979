package frozen

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/scan"
)

// spendWaivers keeps a waiver that is already in the base from excusing a later edit.
func (c comparison) spendWaivers() {
	const id = "frozen"
	added := map[string]int{} // by reason
	today := scan.New(c.now.File).Waivers()
	for _, w := range today {
		added[w.Reason]++
	}
	for _, w := range scan.New(c.old.File).Waivers() {
		added[w.Reason]--
	}
	report := suite.Scope(c.Pass).Report(id)
	for _, w := range today {
		if added[w.Reason] <= 0 {
			report.Spent = append(report.Spent, w.Pos)
		}
	}
}
