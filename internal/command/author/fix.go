package author

import (
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A repair is the fixes to one file that fit together.
type repair struct {
	file  *source.File
	edits []source.Edit
	fixes int
}

// Fix plans the wanted fixes of a check, and returns how many it took. One that
// overlaps another is left for a later check. Fix does its own judging.
func (w *Writer) Fix(res *check.Result, wanted func(*finding.Fix) bool) (int, error) {
	repairs := map[string]*repair{}
	for _, f := range res.Findings {
		if f.Fix == nil || !wanted(f.Fix) {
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
	for _, file := range slices.Sorted(maps.Keys(repairs)) {
		if err := w.plan.Edit(repairs[file].file, repairs[file].edits...); err != nil {
			w.plan.Forget(file)
			w.notef("not repaired: %v", err)
		}
	}
	if err := w.dropHarmful(res); err != nil {
		return 0, err
	}
	n := 0
	for _, file := range w.plan.Paths() {
		n += repairs[file].fixes
	}
	return n, nil
}

// dropHarmful leaves a record alone if repairing it would give it an error.
func (w *Writer) dropHarmful(res *check.Result) error {
	if len(w.plan.Paths()) == 0 {
		return nil
	}
	planned := w.planned()
	repo := planned.Repo()
	opts := check.Options{Settings: res.Options.Settings, Rules: w.rules, Types: check.TypesNever}
	opts.Inventory = false // no repair changes what an inventory lists
	after, err := check.Run(w.ctx, planned, opts)
	if err != nil {
		return err
	}
	for i, isNew := range novelty(w.plan, res.Findings, after.Findings) {
		f := after.Findings[i]
		inRepairedRecord := repo.At(f.Pos.Filename) != nil && w.plan.Writes(f.Pos.Filename)
		if isNew && f.Severity == finding.Error && inRepairedRecord {
			w.plan.Forget(f.Pos.Filename)
			w.notef("%s was not repaired, since that would be an %s", f.Pos.Filename, f.Text())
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
