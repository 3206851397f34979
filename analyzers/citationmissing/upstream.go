package citationmissing

import (
	"fmt"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkUpstream judges a citation of an upstream's log, about which this repository's past says nothing.
func checkUpstream(p *rule.Pass, c cite.Citation, u *records.Upstream) {
	if c.Records != nil {
		return
	}
	hiddenBy, isError := c.WeighMissing(false)
	if !suite.LeavesAlone(p, c, hiddenBy) {
		p.Reportf(suite.ErrorIf(isError), c.Pos(), "%s %s", c.Text, suite.NotIn(u)).Until(c.File.Pos(c.End)).About(c.Text)
	}
}

// inUpstreams says how to cite the upstream records that have a number which the local log lacks, or returns "".
func inUpstreams(p *rule.Pass, c cite.Citation) string {
	var spellings []string
	for _, r := range p.Repo().InUpstreams(c.Ref) {
		spellings = append(spellings, fmt.Sprintf("%q", r.Log.Upstream+" "+c.Text))
	}
	if spellings == nil {
		return ""
	}
	return "; for an upstream's record, write " + suggest.Join(spellings, "or")
}
