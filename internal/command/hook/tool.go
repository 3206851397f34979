package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/review"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/why"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// afterTool gives the new findings of the files that were edited, and the decisions that bind those read or edited.
func (t *turn) afterTool(edited bool) error {
	names, err := t.files()
	if err != nil {
		return err
	}
	root, files := t.locate(names)
	if len(files) == 0 {
		return nil
	}
	snap, err := t.open(root)
	if snap == nil {
		return err
	}
	isIgnored := func(file string) bool { return !snap.Source().Has(file) }
	files = slices.DeleteFunc(files, isIgnored)

	var unchecked error // the decisions are still worth giving
	if edited {
		unchecked = t.tellFindings(snap, files)
	}
	for _, file := range slices.DeleteFunc(files, snap.InLog) {
		if err := t.tellDecisions(snap, file); err != nil {
			return err
		}
	}
	return unchecked
}

// locate returns those of the files that exist in the agent's repository, sorted, from their root.
func (t *turn) locate(names []string) (root string, files []string) {
	for _, name := range names {
		name = workspace.Workspace{Dir: t.Dir}.Abs(name)
		if t.Workspace.Confine(name) != nil || t.Workspace.IsDir(name) {
			continue
		}
		fileRoot, paths, err := checking.Locate(t.Workspace, []string{name})
		inSameProject := root == "" || fileRoot == root
		if err == nil && inSameProject {
			root = fileRoot
			files = append(files, paths...)
		}
	}
	slices.Sort(files)
	return root, slices.Compact(files)
}

// tellFindings leaves the rules that need Go's types to the stop, since they take seconds.
func (t *turn) tellFindings(snap *snapshot.Snapshot, files []string) error {
	res, err := check.Run(t.ctx, snap, check.Options{
		Settings: scope.Settings{OnlyPaths: true, Through: files},
		Rules:    t.Rules,
		Paths:    files,
		SkipLogs: !slices.ContainsFunc(files, snap.InLog),
		Types:    check.TypesNever,
	})
	if err != nil {
		return err
	}
	isInCode := func(r finding.Related) bool {
		return slices.Contains(files, r.Pos.Filename) && !snap.InLog(r.Pos.Filename)
	}
	isElsewhere := func(f finding.Finding) bool {
		passesThrough := f.Rule == "violation" && slices.ContainsFunc(f.Related, isInCode)
		return !slices.Contains(files, f.Pos.Filename) && !passesThrough
	}
	res.Findings = slices.DeleteFunc(res.Findings, isElsewhere)
	res.Excused = slices.DeleteFunc(res.Excused, isElsewhere)
	if len(res.Findings) == 0 {
		return nil // without asking git
	}
	res.Snapshot = t.withBase(snap)
	if err := compare.KeepNew(t.ctx, res); err != nil {
		return err
	}

	rows := map[finding.Severity][]review.Row{}
	for _, f := range report.JSONFindings(res.Findings) {
		rows[f.Severity] = append(rows[f.Severity], review.FindingRow(f))
	}
	t.out.addSections(
		review.Section{Title: "New errors on this branch", Rows: rows[finding.Error]},
		review.Section{Title: "New warnings on this branch", Rows: rows[finding.Warning]},
	)
	return nil
}

// tellDecisions gives a decision in full once a conversation. For a later file, it only names it.
// A fact is remembered by its wording, so one that changes, as after a switch of branch, is given again.
func (t *turn) tellDecisions(snap *snapshot.Snapshot, file string) error {
	reasons, err := why.Binding(t.ctx, snap, file)
	if err != nil {
		return err
	}
	const mostInFull = 8
	var inFull, earlier, left []string
	room := t.out.room() - 1000 // for the lines around those in full
	for _, reason := range reasons {
		decision := describeDecision(reason)
		if !t.memory.learn(file + "\n" + decision) {
			continue
		}
		line := decision + " Why: " + asQuote(reason.Sentence())
		fits := len(inFull) < mostInFull && len(line) <= room
		switch {
		case t.memory.knows(decision):
			earlier = append(earlier, reason.ID)
		case fits:
			t.memory.learn(decision)
			inFull = append(inFull, line)
			room -= len(line)
		default:
			left = append(left, reason.ID)
		}
	}
	if len(inFull)+len(earlier)+len(left) == 0 {
		return nil
	}

	t.out.addf("Decisions in force that bind %s:", asName(file))
	for _, line := range inFull {
		t.out.addf("- %s", line)
	}
	if len(earlier) > 0 {
		t.out.addf("- %s, given earlier.", asName(suggest.Join(earlier, "and")))
	}
	if len(left) > 0 {
		t.out.addf("- %s, which `adrvet why` shows: %s.", suggest.Count(len(left), "other"), asName(strings.Join(left, ", ")))
	}
	return nil
}

// describeDecision says what a record decides, and what it demands of one file.
func describeDecision(reason *view.Reason) string {
	text := fmt.Sprintf("%s %s, in %s.", asName(reason.ID), asQuote(reason.Title), asName(reason.Path))
	if reason.Summary != "" {
		text += " It says: " + asQuote(reason.Summary)
	}
	for _, tie := range reason.Ties {
		if tie.Cause == view.Constrained {
			text += " Constraint: " + asQuote(tie.Text)
		}
	}
	for _, amender := range reason.AmendedBy {
		text += " Amended by " + asName(amender.ID) + "."
	}
	if len(reason.CutBy) > 0 {
		text += " Cut by " + asName(suggest.Join(reason.CutBy, "and")) + "."
	}
	return text
}
