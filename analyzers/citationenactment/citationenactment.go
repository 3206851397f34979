// Package citationenactment reports what a cut or a retire has yet to remove.
package citationenactment

import (
	"fmt"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

const doc = `report what a cut or a retire has yet to remove

Once a "cut" is accepted, each citation of that capability's records is part of
the removal worklist, and once a "retire" is, each mention of its targets. The
Go drivers add every use of a declaration whose doc comment cites such a record,
and every import of a package whose doc comment does.
These are warnings until the decision has "enacted: COMMIT", and errors after.
Until then, each file that those records govern is on the worklist too, unless a
record in force also governs it.

A target is found by its full token ("cli:import-legacy"), by a string that is
its name and more than one plain word, perhaps after an HTTP method, or by its
surface's "pattern". With "check --inventory", each surface's inventory command
is run and compared too.

It is also an error if "enacted" is not 7 to 64 hex digits, or is on anything
but a cut or a retire that was accepted.

Reported, after export was cut:

	// WriteCSV exports the ledger (ADR-2).

Passes, where ADR-6 is the cut:

	// There is no export; see ADR-6.`

// Analyzer is the citation-enactment rule.
var Analyzer = suite.Rule("citation-enactment", doc, run, governed.Analyzer, rule.Declare(rule.Needs{
	Types:         packagesIfCut,
	TypesOptional: true,
	Files:         excludedFiles,
}))

// packagesIfCut returns where the users of cut code may be.
func packagesIfCut(log *records.Log) []string {
	if log.HasCut() {
		return []string{"./..."}
	}
	return nil
}

func run(p *rule.Pass) {
	for r := range p.TypedRecords() {
		checkEnacted(p, r)
	}
	// The public API does not tell what it leaves alone.
	for c := range suite.Citations(p, func(c *cite.Citation) bool { return cutsOf(c.Records) != nil }) {
		if cuts := cutsOf(c.Records); !suite.LeavesAlone(p, *c, c.DatedBy()) {
			report(p, c.Pos(), cuts, c.Text+" is about "+describe(cuts)).Until(c.File.Pos(c.End))
		}
	}
	s := suite.Scope(p) // the one search of the files also finds the retired targets, and two flags are for this rule
	for _, f := range s.Files {
		for _, use := range f.Targets {
			what := fmt.Sprintf("%s is retired by %s", use.Target, use.Decision)
			report(p, f.Pos(use.Offset), []*records.Record{use.Decision}, what)
		}
	}
	checkUses(p)
	checkGoverned(p)
	for _, log := range p.Logs() {
		checkInventories(p, log, s.Inventory)
		if !s.TypesInRun && awaitsRemoval(log) && hasGoModule(p.Repo()) {
			p.Notef("the users of cut Go code were not looked for, since that needs types; run adrvet check --types")
		}
	}
}

func hasGoModule(repo *records.Repo) bool {
	return slices.ContainsFunc(repo.Files, func(name string) bool { return path.Base(name) == "go.mod" })
}

var commit = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

func checkEnacted(p *rule.Pass, r *records.Record) {
	enacted := r.Front.Get("enacted")
	switch verb := r.Verb(); {
	case enacted.Empty():
	case verb != "cut" && verb != "retire":
		p.Errorf(r.Pos("enacted"), "only a cut or a retire can be enacted; remove the field")
	case r.Status != "" && r.Outcome() != records.Accepted:
		p.Errorf(r.Pos("enacted"), "%s is %s, so it cannot be enacted", r, r.Outcome())
	case !commit().MatchString(enacted.String()):
		p.Errorf(r.Pos("enacted"), "enacted must be a commit of 7 to 64 hex digits, not %q", enacted.String())
	}
}

func cutsOf(family []*records.Record) []*records.Record {
	var cuts []*records.Record
	for _, r := range family {
		if !r.Log.Config.Lint.Drops("citation-enactment") {
			cuts = append(cuts, r.Cuts()...)
		}
	}
	return records.Sorted(cuts)
}

func describe(cuts []*records.Record) string {
	var parts []string
	for _, cut := range cuts {
		parts = append(parts, fmt.Sprintf("%q, which %s cuts", strings.Join(cut.Capabilities(), ", "), cut))
	}
	return suggest.Join(parts, "and")
}

// report makes the decision the subject, so that its findings form one worklist.
func report(p *rule.Pass, pos token.Position, decisions []*records.Record, what string) *finding.Finding {
	for _, r := range decisions {
		if !r.Enacted() {
			return p.Warnf(pos, "%s; remove this before enacting it", what).
				About(r.ID).
				See(r.Pos("verb"), "the decision to remove it")
		}
	}
	return p.Errorf(pos, "%s; that was enacted, so remove this", what).
		About(decisions[0].ID).
		See(decisions[0].Pos("enacted"), "the commit that should have removed it")
}
