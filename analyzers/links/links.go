// Package links checks links and paths to records.
package links

import (
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `check links and paths to records

It is a warning if one leads nowhere, in a record or in any other file. If the
record has only moved, there is a fix. A link to this repository's default
branch is checked too; one to a commit or a tag is not.

Reported:

	See [the cache](docs/architecture/0021-cache.md).

Passes:

	See [the cache](docs/adr/0021-cache.md).`

// Analyzer is the links rule.
var Analyzer = rule.New("links", doc, run)

func run(p *rule.Pass) {
	for _, f := range p.Files {
		for _, dead := range f.DeadLinks {
			pos := f.Pos(dead.Start)
			switch {
			case f.Role.Has(tree.Dated) && p.Repo.At(f.Path) == nil && dead.Repair == "":
				// A plan names records that were yet to be written.
			case dead.Repair != "":
				message := dead.Text + " does not exist; the record is at " + dead.Record.Path
				if dead.Text == dead.Record.Path {
					message = dead.Text + " leads nowhere, since a link starts from its own page; write " + dead.Repair
				}
				p.Warnf(pos, "%s", message).About(dead.Name.ID).Fix = &finding.Fix{
					Message: "Point at " + dead.Record.Path,
					File:    f.File.File,
					Edits:   []source.Edit{{Start: dead.Start, End: dead.End, New: dead.Repair}},
				}
			case dead.Record != nil:
				p.Warnf(pos, "%s does not exist; %s is %s", dead.Text, dead.Record, dead.Record.Path).About(dead.Name.ID)
			default:
				p.Warnf(pos, "%s does not exist, and no record has that name", dead.Text).About(dead.Name.ID)
			}
		}
	}
}
