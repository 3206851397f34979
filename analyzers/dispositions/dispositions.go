// Package dispositions checks that each archived record is accounted for.
package dispositions

import (
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/disposition"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that each archived record is accounted for

With "policy.dispositions", the file must have exactly one row for each record
in the archive, and none for any other. A row's disposition is
carried-forward-as or merged-into, with targets that exist in the current log,
or retired, with none. Anything else is an error.

Reported:

	- {v0: "0012", disposition: merged-into, target: []}

Passes:

	- {v0: "0012", disposition: merged-into, target: ["0003"]}`

// Analyzer is the dispositions rule.
var Analyzer = suite.Rule("dispositions", doc, run, rule.Declare(rule.Needs{Files: disposition.Files}))

func run(p *rule.Pass) {
	for _, log := range p.Logs() {
		if policy := log.Config.Policy.Dispositions; policy != nil {
			check(p, log, policy)
		}
	}
}

func check(p *rule.Pass, log *records.Log, policy *contract.Dispositions) {
	rows, problems, ok := disposition.Read(p.Repo().Source, log)
	suite.Problems(p, problems)
	archive := archived(p.Repo(), log, policy)
	if len(archive) == 0 && policy.Archive.Text != "" {
		p.Errorf(policy.Archive.Pos, "the archive %s holds no records", policy.Archive.Text)
	} else if len(archive) == 0 {
		p.Errorf(policy.Pos, "found no archived records; name their folder with archive")
	}
	if ok && len(archive) > 0 {
		checkRows(p, log, rows, archive)
	}
}

// checkRows checks that rows and archived records pair off.
func checkRows(p *rule.Pass, log *records.Log, rows []disposition.Row, archive []*records.Record) {
	byNumber := map[string][]*records.Record{}
	for _, r := range archive {
		byNumber[r.Number] = append(byNumber[r.Number], r)
	}
	rowOf := map[*records.Record]token.Position{}
	lacksRow := func(r *records.Record) bool { return rowOf[r].Line == 0 }
	for _, row := range rows {
		ref, _ := row.Ref()
		holders := byNumber[ref.Number]
		if ref.Number == "" { // a record with a date for a name
			otherID := func(r *records.Record) bool { return r.ID != row.Record.String() }
			holders = slices.DeleteFunc(slices.Clone(holders), otherID)
		}
		// An old log may have used a number twice, and then owes a row for each use.
		switch i := slices.IndexFunc(holders, lacksRow); {
		case row.Record.Empty():
			p.Errorf(row.Pos, "this row names no archived record; give its number as v0")
			continue
		case len(holders) == 0:
			p.Errorf(row.Record.Pos, "%q is no record in the archive; correct the number, or remove the row",
				row.Record.String())
		case i < 0:
			earlier := rowOf[holders[0]]
			p.Errorf(row.Record.Pos, "archived %s already has a disposition, at line %d; keep one", holders[0], earlier.Line).
				See(earlier, "the earlier row")
		default:
			rowOf[holders[i]] = row.Pos
		}
		checkTargets(p, log, row)
	}
	for _, r := range archive {
		if lacksRow(r) {
			p.Errorf(source.Start(disposition.File(log)), "archived %s (%s) has no disposition; add a row for it", r, r.Path).
				About(r.ID).
				See(r.Pos(), "the archived record")
		}
	}
}

func archived(repo *records.Repo, log *records.Log, policy *contract.Dispositions) (found []*records.Record) {
	holds := func(r *records.Record) bool { return r.Log == log.Archive || (r.Log == log && r.Archived) }
	if dir := policy.Archive.Text; dir != "" {
		holds = func(r *records.Record) bool { return tree.Within(r.Path, log.Path(dir)) }
	}
	for r := range repo.Records() {
		if holds(r) {
			found = append(found, r)
		}
	}
	return found
}

func checkTargets(p *rule.Pass, log *records.Log, row disposition.Row) {
	name := "archived record " + row.Record.String()
	written := row.Disposition.String()
	switch kind := row.Kind(); {
	case written == "":
		p.Errorf(row.Pos, "the row of %s has no disposition; %s", name, suggest.Hint("", disposition.All))
	case kind == "":
		p.Errorf(row.Disposition.Pos, "unknown disposition %q; %s", written, suggest.Hint(written, disposition.All))
	case kind == disposition.Retired && len(row.Targets) > 0:
		p.Errorf(row.Targets[0].Pos, "%s is retired, and so has no target; remove it, or change the disposition", name)
		return
	case kind != disposition.Retired && len(row.Targets) == 0:
		p.Errorf(row.Disposition.Pos, "%s is %s and has no target; name a current record", name, kind)
	}
	for _, target := range row.Targets {
		ref, _ := records.ParseRef(target.String())
		if log.Find(ref) == nil && !slices.Contains(records.IDs(log.Records), target.String()) {
			p.Errorf(target.Pos, "target %q of %s does not exist in %s", target.String(), name, log.Dir)
		}
	}
}
