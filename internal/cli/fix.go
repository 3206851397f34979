package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/change"
	"github.com/adrvet/adrvet/internal/check"
	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/scope"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/suggest"
)

// fixing is what the check command was asked to repair.
type fixing struct{ safe, unsafe, diff bool }

func (f *fixing) flags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.safe, "fix", false, "repair what is safe to: a moved link, a value cut short by #, a missing back-link")
	cmd.Flags().BoolVar(&f.unsafe, "fix-unsafe", false, "also re-point each stale citation that has one successor")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the repairs as a diff and write nothing; findings go to standard error")
}

// checkAndFix repairs what the flags ask for, and returns the findings that remain.
func (c *checker) checkAndFix() (*check.Result, error) {
	if c.fix == (fixing{}) {
		return c.check()
	}
	unlock, err := change.Lock(c.root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// A repair waits for the next round if it overlaps another.
	const rounds = 10
	for round, repaired := 0, 0; ; round++ {
		res, err := c.check()
		if err != nil {
			return nil, err
		}
		plan, n, err := c.planFixes(res)
		switch {
		case err != nil:
			return nil, err
		case c.fix.diff:
			_, err = io.WriteString(c.stdout, plan.Diff())
			c.stdout = c.stderr
			return res, err
		case n == 0 || round == rounds:
			_, err = fmt.Fprintf(c.stderr, "repaired %s\n", suggest.Count(repaired, "finding"))
			return res, err
		}
		if err := plan.Commit(); err != nil {
			return nil, err
		}
		repaired += n
	}
}

// A repair is the fixes to one file that fit together.
type repair struct {
	file  *source.File
	edits []source.Edit
	fixes int
}

// planFixes returns a plan of the wanted fixes, and how many it holds.
func (c *checker) planFixes(res *check.Result) (*change.Plan, int, error) {
	repairs := map[string]*repair{}
	for _, f := range res.Findings {
		if f.Fix == nil || f.Fix.Unsafe && !c.fix.unsafe || !c.within(f.Fix.File.Path) {
			continue
		}
		r := repairs[f.Fix.File.Path]
		if r == nil {
			r = &repair{file: f.Fix.File}
			repairs[r.file.Path] = r
		}
		if edits := addUnlessOverlapping(r.edits, f.Fix.Edits...); len(edits) > len(r.edits) {
			r.edits, r.fixes = edits, r.fixes+1
		}
	}
	plan := change.New(res.Repo.Source)
	for _, file := range slices.Sorted(maps.Keys(repairs)) {
		if err := plan.Edit(repairs[file].file, repairs[file].edits...); err != nil {
			plan.Forget(file)
			c.caveatf("not repaired: %v", err)
		}
	}
	if err := c.dropHarmful(plan, res); err != nil {
		return nil, 0, err
	}
	n := 0
	for _, file := range plan.Paths() {
		n += repairs[file].fixes
	}
	return plan, n, nil
}

// dropHarmful leaves a record alone if repairing it would give it an error.
func (c *checker) dropHarmful(plan *change.Plan, res *check.Result) error {
	if len(plan.Paths()) == 0 {
		return nil
	}
	repo := c.readPlan(plan)
	after, err := check.Run(&scope.Options{Repo: repo, Base: c.base, Baseline: res.Options.Baseline, NoBaseline: c.writeBaseline})
	if err != nil {
		return err
	}
	for i, isNew := range novelty(plan, res.Findings, after.Findings) {
		if f := after.Findings[i]; isNew && f.Severity == finding.Error && repo.At(f.Pos.Filename) != nil && slices.Contains(plan.Paths(), f.Pos.Filename) {
			plan.Forget(f.Pos.Filename)
			c.caveatf("%s was not repaired, since that would be an %s", f.Pos.Filename, f.Text())
		}
	}
	return nil
}

// addUnlessOverlapping adds all of the new edits, or none if one touches an earlier edit.
func addUnlessOverlapping(edits []source.Edit, more ...source.Edit) []source.Edit {
	for _, e := range more {
		if slices.ContainsFunc(edits, func(old source.Edit) bool { return e.Start <= old.End && old.Start <= e.End }) {
			return edits
		}
	}
	return append(edits, more...)
}
