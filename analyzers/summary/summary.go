// Package summary checks that an adr/v1 decision's Summary asks the operator something.
package summary

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that an adr/v1 decision's Summary asks the operator something

It is an error if the Summary has no probe, labelled "Confident:" or
"Not confident:", or no "Inversion:". It is a warning if another section comes
first.

Reported:

	## Summary
	We drop the CSV exporter.

Passes:

	## Summary
	We drop the CSV exporter.
	- Not confident: does anyone still need CSV?
	- Inversion: keep every format, or only JSON. Is the answer elsewhere?`

// Analyzer is the summary rule.
var Analyzer = suite.Rule("summary", doc, run)

func run(p *rule.Pass) {
	for r, kind := range p.TypedRecords() {
		if !kind.IsDecision() || r.Outcome().Dropped() {
			continue
		}
		summary := r.Summary()
		if summary == nil {
			continue // the kind says whether it is required
		}
		pos := r.File.Pos(summary.Start)
		if !summary.First {
			p.Warnf(pos, "Summary is not the first section; move it up")
		}
		if r.Log.Config.Lint.Drops("summary") {
			continue
		}
		severity := suite.ErrorIf(!r.Imported())
		if !summary.Probe {
			p.Reportf(severity, pos, `the Summary has no probe; add a question labelled "Confident:" or "Not confident:"`)
		}
		if !summary.Inversion {
			p.Reportf(severity, pos,
				`the Summary has no inversion; after "Inversion:", name the two ends that this decision sits between`)
		}
	}
}
