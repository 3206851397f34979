package citationstale

import (
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// checkSection reports a section or a clause that a record in force has dropped, or that a later one has replaced.
func checkSection(p *rule.Pass, c *cite.Citation) {
	r, section := c.Records[0], c.CitedSection()
	if section == "" || len(c.Records) > 1 || r.Unreadable {
		return
	}
	var fate string
	amenders := c.Amenders()
	if amenders != nil {
		fate = "replaced by " + suggest.Join(records.IDs(amenders), "and")
	} else if c.Clause && r.ClauseStatus(section).Dropped() {
		fate = string(r.ClauseStatus(section))
	}
	if fate == "" || suite.LeavesAlone(p, *c, c.HiddenBy(cite.Stale)) {
		return
	}
	name := "#" + section
	if c.Clause {
		name = " " + section
	}
	f := p.Warnf(c.Pos(), "%s%s is %s", c.Text, name, fate).Until(c.File.Pos(c.End)).About(r.ID + name)
	if amenders == nil {
		f.See(r.Pos("status"), "the status of %s", r)
	}
	for _, amender := range amenders {
		f.See(amender.Pos(), "%s, which replaces it", amender)
	}
}
