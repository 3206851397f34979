// Package status sorts what a log needs into chores, and gives the command for each.
package status

import (
	"context"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A survey is one look at a repository. Each step takes the findings that it explains, and adds chores.
type survey struct {
	ctx   context.Context // of the one command that the survey serves
	ws    workspace.Workspace
	snap  *snapshot.Snapshot
	rules []*analysis.Analyzer

	findings []finding.Finding // those that no step has taken yet
	chores   []view.Chore
}

// Ask checks a snapshot as the check command does, and returns the chores that follow, and what it left out.
func Ask(
	ctx context.Context, ws workspace.Workspace, snap *snapshot.Snapshot, rules []*analysis.Analyzer,
) (view.Health, []string, error) {
	res, err := checking.Run(ctx, snap, checking.Options{Rules: rules})
	if err != nil {
		return view.Health{}, nil, err
	}
	s := &survey{
		ctx:      ctx,
		ws:       ws,
		snap:     snap,
		rules:    rules,
		findings: slices.Clone(res.Findings),
		chores:   []view.Chore{},
	}
	if err := s.run(); err != nil {
		return view.Health{}, nil, err
	}

	summary := report.Summarise(res)
	health := view.Health{
		Records:   summary.Records,
		Errors:    summary.Errors,
		Warnings:  summary.Warnings,
		Baselined: summary.Baselined,
		Chores:    s.chores,
	}
	health.InForce, health.Enforced = countEnforced(snap)
	return health, slices.Concat(res.Notes, workspace.SkipNotes(res.Skipped)), nil
}

// countEnforced counts the records in force, and those of them that something holds the code to.
func countEnforced(snap *snapshot.Snapshot) (inForce, enforced int) {
	set := snap.Constraints()
	checks := func(c *constraint.Constraint) bool { return c.Checks() && set.Binds(c) }
	canRun := func(c enforcedby.Check) bool { return c.Kind != enforcedby.Prose }
	for r := range snap.Repo().Records() {
		if !r.InForce() || r.Unreadable || r.Cuts() != nil {
			continue
		}
		inForce++
		if slices.ContainsFunc(set.Of(r), checks) || slices.ContainsFunc(enforcedby.Checks(r), canRun) {
			enforced++
		}
	}
	return inForce, enforced
}

// run takes the steps. What fails a build comes first.
// A repaired citation may turn out to be of a proposed or a stale record.
func (s *survey) run() error {
	s.violations()
	s.duplicates()
	if err := s.missingCitations(); err != nil {
		return err
	}
	if err := s.proposedCitations(); err != nil {
		return err
	}
	s.staleCitations()
	s.safeFixes()
	s.indexes()
	if err := s.removals(); err != nil {
		return err
	}
	s.concerns()
	s.otherFindings()
	return s.unbound()
}

// take removes and returns the findings that are wanted.
func (s *survey) take(wanted func(finding.Finding) bool) (taken []finding.Finding) {
	var left []finding.Finding
	for _, f := range s.findings {
		if wanted(f) {
			taken = append(taken, f)
		} else {
			left = append(left, f)
		}
	}
	s.findings = left
	return taken
}

func ofRule(id string) func(finding.Finding) bool {
	return func(f finding.Finding) bool { return f.Rule == id }
}

// add keeps a chore, if there is anything in it.
func (s *survey) add(chore view.Chore) {
	if len(chore.Items) > 0 {
		s.chores = append(s.chores, chore)
	}
}

// tally makes one item of the findings that describe gives the same name and path, the commonest first.
func tally(findings []finding.Finding, describe func(finding.Finding) view.Item) []view.Item {
	type key struct{ name, path string }
	var items []view.Item
	index := map[key]int{}
	for _, f := range findings {
		item := describe(f)
		k := key{name: item.Name, path: item.Path}
		if _, seen := index[k]; !seen {
			index[k] = len(items)
			items = append(items, item)
		}
		items[index[k]].Count++
	}
	slices.SortStableFunc(items, func(a, b view.Item) int { return b.Count - a.Count })
	return items
}

func bySubject(f finding.Finding) view.Item { return view.Item{Name: f.Subject, Text: f.Message} }

func byRule(f finding.Finding) view.Item { return view.Item{Name: f.Rule, Text: f.Message} }
