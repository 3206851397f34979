// Package suite is what adrvet's own rules share, beyond the public packages rule and graph.
package suite

import (
	"cmp"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// Rule is [rule.New] for a rule that has a section in the manual.
func Rule(id, doc string, run func(*rule.Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	a := rule.New(id, doc, run, requires...)
	a.URL = "https://github.com/adrvet/adrvet/blob/main/docs/rules.md#" + id
	return a
}

// Scope returns the detail behind a pass's graph: links, waivers, history and the run's settings.
func Scope(p *rule.Pass) *scope.Scope { return scope.Of(p.Analysis) }

// ErrorIf returns Error if the condition holds, and Warning otherwise.
func ErrorIf(condition bool) finding.Severity {
	if condition {
		return finding.Error
	}
	return finding.Warning
}

// Problems reports faults that were found while reading.
func Problems(p *rule.Pass, problems []node.Problem) {
	for _, problem := range problems {
		p.Reportf(ErrorIf(!problem.Warning), problem.Pos, "%s", problem.Message)
	}
}

// Settings returns where a log's checks are asked for: its adr.yaml, or else its folder.
func Settings(log *records.Log) token.Position { return source.Start(cmp.Or(log.Config.Path, log.Dir)) }

// Before returns the logs at the base, or nil if there is none. Either way it
// says what the rule cannot see of a log.
func Before(p *rule.Pass, log *records.Log) *history.Past {
	h := Scope(p).History()
	id := rule.ID(p.Analysis.Analyzer)
	asked := Settings(log)

	past, err := h.Before()
	switch gap := h.Gap(); {
	case h.Base().NoHistory():
		p.KeepWaivers()
		report := Scope(p).Report(id)
		report.Caveats = append(report.Caveats, id+" compared nothing with the base, since "+gap)
		return nil
	case err != nil && gap == "":
		p.Uncheckedf(asked, "%s could not compare with the base: %v", id, err)
		return nil
	case err != nil:
		p.Uncheckedf(asked, "%s compared nothing with the base, since %s", id, gap)
		return nil
	case gap != "":
		p.Uncheckedf(asked, "%s saw only uncommitted changes, since %s", id, gap)
	}
	return past
}
