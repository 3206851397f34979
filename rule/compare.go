package rule

import (
	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records"
)

// Compare returns the logs at the base, for a rule that a log has asked to judge
// what changed. It returns nil if there is no base. Either way it reports what the
// rule cannot see, as in a shallow clone, so that the run is not taken for a clean pass.
func (p *Pass) Compare(log *records.Log) *graph.Past {
	h := scope.Of(p.Analysis).History()
	id := p.report.Rule
	asked := log.SettingsPos()
	past, err := p.Past()
	switch gap := h.Gap(); {
	case h.Base().NoHistory():
		p.KeepWaivers()
		p.report.Caveats = append(p.report.Caveats, id+" compared nothing with the base, since "+gap)
		return nil
	case err != nil && gap == "":
		p.Uncheckedf(asked, "%s could not compare with the base: %v", id, err)
	case err != nil:
		p.Uncheckedf(asked, "%s compared nothing with the base, since %s", id, gap)
	case gap != "":
		p.Uncheckedf(asked, "%s saw only uncommitted changes, since %s", id, gap)
	}
	return past
}
