// Package citationmissing reports citations of records that do not exist.
package citationmissing

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/disposition"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `report citations of records that do not exist

Readers and agents take a citation as proof that something was decided. It is
an error if the number names no record, or lies in a retired range. The message
names a match in an archive, and the record that carried it forward. It is a
warning where the number may be an example, one to come, or another project's.
A dated page is left alone, and so is a text that itself says that the record
is gone or is yet to be written. "check --show-ignored" lists those mentions.

If the base, an archive or "check --history" shows that a record had the number,
a citation in code is an error whatever its wording, unless it says that the
record is gone. So a branch that deletes a record must mend its citations, and
regenerate the files that repeat them.

In a repository with one upstream and no records, a bare id means the upstream's
record. That ends with the first local record. On the branch that adds it, each
such id is an error, and "--fix" writes the upstream's name before it.

With "check --history", the message gives the new number of a record that was
renumbered. "--fix" writes it, if no other record has ever had the old one.

Another project's record is left alone if it is linked, or follows a name under
"cite.foreign".

Reported:

	// Retries are capped (ADR-112).

Passes:

	// Retries are capped (ADR-12).`

// Analyzer is the citation-missing rule.
var Analyzer = suite.Rule("citation-missing", doc, run, rule.Declare(rule.Needs{Files: disposition.Files}))

func run(p *rule.Pass) {
	s := suite.Scope(p) // the signs that a mention is no real citation are guesses, and no promise to outsiders
	if s.LacksLog() {   // which the rule unchecked reports
		p.KeepWaivers()
		return
	}
	known := clues{fates: fates{}, past: pastNumbers(p)}
	meantUpstream := takenOver(p)
	for _, f := range s.Files {
		retired := p.Config(f.Path).Retired
		for _, c := range f.Citations {
			if u := c.Upstream(); u != nil {
				checkUpstream(p, c, u)
			} else if meant := meantUpstream[placeOf(c)]; meant != nil {
				reportTakenOver(p, c, meant)
			} else if c.Records == nil || (retired.Contains(c.Family()) && !c.ByPath) {
				check(p, c, known)
			}
		}
	}
	for _, f := range suite.Generated(p) {
		for _, c := range f.Citations {
			if c.Records == nil && suite.AtBase(p, c) != nil {
				checkGenerated(p, c)
			}
		}
	}
}

// checkGenerated reports a generated file's citation of a record that the branch deletes.
func checkGenerated(p *rule.Pass, c cite.Citation) {
	if hiddenBy, isError := c.WeighMissing(true); hiddenBy == "" {
		p.Reportf(suite.ErrorIf(isError), c.Pos(), "%s no longer exists%s", c.Text, suite.Regenerate).
			Until(c.File.Pos(c.End)).
			About(c.Text)
	}
}

// clues is what may explain a number that no record has. Each is worked out only if there is such a number.
type clues struct {
	fates fates
	past  func() *history.Numbers
}

func check(p *rule.Pass, c cite.Citation, known clues) {
	retired := p.Config(c.File.Path).Retired
	isRetired := retired.Contains(c.Family()) && !c.ByPath
	moved := findRenumbering(known.past(), c)
	atBase := suite.AtBase(p, c)
	isKnownHere := isRetired || archived(p, c, known.fates) != ""
	existed := isKnownHere || atBase != nil || moved != nil || mayHaveExisted(known.past(), c)
	hiddenBy, isError := c.WeighMissing(existed)
	if suite.LeavesAlone(p, c, hiddenBy) {
		return
	}
	severity := suite.ErrorIf(isError)
	var fault string
	switch {
	case moved != nil:
		fault = moved.String()
	case isRetired:
		advice := cmp.Or(archived(p, c, known.fates), "; cite the record's new number")
		fault = fmt.Sprintf("is in the retired range %d to %d%s", retired.First, retired.Last, advice)
	case atBase != nil && !isKnownHere:
		fault = "does not exist; the base has it as " + atBase[0].Path
	case c.Outer != nil:
		severity = finding.Warning
		fault = "is not in the nearest log, but is in " + c.Outer.Dir + "; name that project before it"
	case len(p.Repo().Logs) == 0:
		fault = "does not exist: there are no records in this repository; commit them, or name their folder with --dir"
	default:
		fault = "does not exist" + cmp.Or(archived(p, c, known.fates), family(c), " in "+home(c.File.Logs))
		fault += inUpstreams(p, c)
	}
	found := p.Reportf(severity, c.Pos(), "%s %s", c.Text, fault).Until(c.File.Pos(c.End)).About(c.Text)
	if moved != nil {
		found.Fix = moved.fix(c)
	}
}

// home says where a record was looked for.
func home(logs []*records.Log) string {
	log := logs[0]
	switch {
	case len(logs) > 1:
		return "any log of this repository"
	case len(log.Records) > 0 && log.Records[0].Shared:
		return log.Records[0].Path
	case log.Dir == ".":
		return "this repository"
	}
	return log.Dir
}

func archived(p *rule.Pass, c cite.Citation, known fates) string {
	for _, log := range c.File.Logs {
		if old := log.Archive.Lookup(c.Ref); old != nil {
			return "; an archived record had that number: " + old[0].Path + known.of(p, log, old[0])
		}
	}
	return ""
}

func family(c cite.Citation) string {
	for _, log := range c.File.Logs {
		if members := log.Lookup(records.Ref{Number: strconv.Itoa(c.Family())}); members != nil {
			return "; there is " + suggest.Join(records.IDs(members), "and")
		}
	}
	return ""
}
