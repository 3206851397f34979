package verify

// This file finds the chains that pass through some files, for a check of only those.
// An edit in the middle of a chain makes a breach that is reported where the chain starts.

import (
	"context"
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// Through returns the violations whose chain starts outside some sorted files, and passes through one of them.
// Each has a related position there.
func Through(
	ctx context.Context, snap *snapshot.Snapshot, list []*constraint.Constraint, files []string, noTypes bool,
) ([]*Result, error) {
	isPassed := func(file string) bool { return holds(files, file) }
	hasImports := func(file string) bool { return snap.Imports().FamilyOf(file) != "" }
	list = slices.DeleteFunc(slices.Clone(list), func(c *constraint.Constraint) bool { return !bansChains(c) })
	if len(list) == 0 || !slices.ContainsFunc(files, hasImports) {
		return nil, nil
	}
	share := &Share{Files: slices.DeleteFunc(slices.Clone(snap.Files()), isPassed), through: files}
	results, err := Check(ctx, snap, list, Options{NoTypes: noTypes, Share: share})
	for i, r := range results {
		results[i] = &Result{Constraint: r.Constraint, Violations: r.Violations} // the rest is about other files
	}
	return results, err
}

func bansChains(c *constraint.Constraint) bool {
	isDirect := c.Kind == constraint.Import || c.Kind == constraint.Imports
	return c.IsAboutImports() && !isDirect && c.Verb != constraint.Require
}

// passage returns the first import of a chain that is in the files that it must pass through, or nil.
func (s *Share) passage(chain []*imports.Edge) *imports.Edge {
	for _, e := range chain {
		if holds(s.through, e.Statement.File) {
			return e
		}
	}
	return nil
}

func holds(sorted []string, file string) bool {
	_, found := slices.BinarySearch(sorted, file)
	return found
}
