// Package citationstale reports citations of records that are no longer in force.
package citationstale

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report citations of records that are no longer in force

It is a warning to cite a record that is superseded, deprecated, rejected,
abandoned or archived. The message names the successor in force at the end of
the chain. A bare number is stale only if its whole family is. History is left
alone: changelogs, dated pages, and a comment that also names the successor or
says that the record is gone. So are tables of contents and lists of files.

It is also a warning to cite the very section that an accepted record amends or
supersedes, as ADR-7#2 is after "Amends ADR-7#2", or any section within it.

"check --fix-unsafe" re-points a citation that has one successor. It is unsafe
because the code may still do what the old record said.

Reported:

	// Sessions last a day (ADR-7).

Passes:

	// Sessions lasted a day under ADR-7; ADR-19 made it an hour.`

// Analyzer is the citation-stale rule.
var Analyzer = suite.Rule("citation-stale", doc, run)

func run(p *rule.Pass) {
	known := trails{}
	// The signs that a text tells history or shows an example are guesses, and no promise to outsiders.
	for c := range suite.Citations(p, mayBeStale) {
		if !allStale(c.Records) {
			checkSection(p, c)
		} else if !suite.LeavesAlone(p, *c, c.HiddenBy(cite.Stale)) {
			reportStale(p, c, known)
		}
	}
}

// mayBeStale reports whether a text cites a section, or a family with no record in force.
func mayBeStale(c *cite.Citation) bool {
	return c.Records != nil && (c.CitedSection() != "" || allStale(c.Records))
}

func allStale(list []*records.Record) bool {
	return !slices.ContainsFunc(list, func(r *records.Record) bool { return !r.Standing().Stale() })
}

func reportStale(p *rule.Pass, c *cite.Citation, known trails) {
	var direct, heirs []*records.Record
	for _, r := range c.Records {
		direct = append(direct, r.Successors()...)
		heirs = append(heirs, r.Heirs()...)
	}
	direct = records.Sorted(direct)
	heirs = records.Sorted(heirs)
	end := c.File.Pos(c.End)
	if len(c.Meanings()) > 1 {
		p.Warnf(c.Pos(), "%s is no longer in force in any log that has it", c.Text).Until(end).About(c.Records[0].ID)
		return
	}

	old := c.Records[0]
	f := p.Warnf(c.Pos(), "%s is %s", c.Text, describe(old.Standing(), direct, heirs))
	f.Until(end).About(old.ID).See(old.Pos("status"), "the status of %s", old)
	for _, heir := range heirs {
		f.See(heir.Pos(), "%s, which replaces it", heir)
	}
	f.Fix = repoint(*c, heirs, known)
}

func describe(status records.Status, direct, heirs []*records.Record) string {
	list := func(rs []*records.Record) string { return suggest.Join(slices.Compact(records.IDs(rs)), "and") }
	opening := "superseded by "
	if status != records.Superseded {
		opening = string(status) + "; see "
	}
	between := slices.DeleteFunc(slices.Clone(direct), func(r *records.Record) bool { return slices.Contains(heirs, r) })
	switch {
	case direct == nil:
		return string(status)
	case heirs == nil:
		return opening + list(direct) + ", no longer in force either"
	case len(between) == 0:
		return opening + list(heirs)
	}
	return opening + list(heirs) + ", by way of " + list(between)
}
