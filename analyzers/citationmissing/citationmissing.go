// Package citationmissing reports citations of records that do not exist.
package citationmissing

import (
	"cmp"
	"strconv"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const doc = `report citations of records that do not exist

Readers and agents take a citation as proof that something was decided. It is
an error if the number names no record, or lies in a retired range. The message
names a match in an archive, and the record that carried it forward. It is a
warning where adrvet is unsure: in an example, in a dated page, or when only an
enclosing log has the number.

Another project's record is left alone if it is linked, or follows a name under
"cite.foreign".

Reported:

	// Retries are capped (ADR-112).

Passes:

	// Retries are capped (ADR-12).`

// Analyzer is the citation-missing rule.
var Analyzer = rule.New("citation-missing", doc, run)

func run(p *rule.Pass) {
	known := fates{}
	for c := range p.Citations() {
		retired := p.Config(c.File.Path).Retired
		isRetired := retired.Contains(c.Family()) && !c.ByPath
		if c.Records != nil && !isRetired {
			continue
		}
		sure := rule.ErrorIf(!c.Historical() && !c.Example())
		switch {
		case isRetired:
			p.Reportf(sure, c.Pos(), "%s is in the retired range %d to %d%s", c.Text, retired.First, retired.Last, cmp.Or(archived(p, c, known), "; cite the record's new number")).About(c.Text)
		case c.Outer != nil:
			p.Warnf(c.Pos(), "%s is not in the nearest log, but is in %s; name that project before it", c.Text, c.Outer.Dir).About(c.Text)
		case len(p.Repo.Logs) == 0:
			p.Reportf(sure, c.Pos(), "%s does not exist: there are no records in this repository; commit them, or name their folder with --dir", c.Text).About(c.Text)
		default:
			p.Reportf(sure, c.Pos(), "%s does not exist%s", c.Text, cmp.Or(archived(p, c, known), family(c), " in "+home(c.File.Logs[0]))).About(c.Text)
		}
	}
}

func home(log *records.Log) string {
	if len(log.Records) > 0 && log.Records[0].Shared {
		return log.Records[0].Path
	} else if log.Dir == "." {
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
