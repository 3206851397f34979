package author

import (
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// Fix plans the wanted fixes of a check, and returns how many it took. One that
// overlaps another is left for a later check. Fix does its own judging.
func (w *Writer) Fix(res *check.Result, wanted func(*finding.Fix) bool) (int, error) {
	files := map[string]*source.File{}
	offered := map[string][][]source.Edit{}
	for _, f := range res.Findings {
		switch {
		case f.Fix == nil && f.Rule == "links" && len(f.Related) > 0:
			w.notef("%s: this path was left alone, since it may mean another file", f.Pos)
		case f.Fix != nil && len(f.Fix.Edits) > 0 && wanted(f.Fix):
			file := f.Fix.File
			files[file.Path] = file
			offered[file.Path] = append(offered[file.Path], f.Fix.Edits)
		}
	}

	taken := map[string]int{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if disk.IsLink(w.repo.Root, file) {
			w.notef("%s was not repaired, since it is a symbolic link", file)
			continue
		}
		fixes := withoutOverlaps(offered[file])
		taken[file] = len(fixes)
		if err := w.plan.Edit(files[file], slices.Concat(fixes...)...); err != nil {
			w.notef("not repaired: %v", err)
		}
	}
	if err := w.dropHarmful(res); err != nil {
		return 0, err
	}
	n := 0
	for _, file := range w.plan.Paths() {
		n += taken[file]
	}
	w.keepIndexes()
	return n, nil
}

// dropHarmful leaves a record alone if repairing it would give it an error.
func (w *Writer) dropHarmful(res *check.Result) error {
	if len(w.plan.Paths()) == 0 {
		return nil
	}
	planned := w.planned()
	repo := planned.Repo()
	// No repair changes what an inventory lists, nor what old commits did, so neither is checked again.
	opts := check.Options{Settings: res.Options.Settings, Rules: w.rules, Types: check.TypesNever}
	after, err := check.Run(w.ctx, planned, opts)
	if err != nil {
		return err
	}
	before := compare.Side{Snapshot: res.Snapshot, Findings: slices.Concat(res.Findings, res.Older)}
	for i, isNew := range w.areNew(before, compare.Side{Snapshot: planned, Findings: after.Findings}) {
		f := after.Findings[i]
		inRepairedRecord := repo.At(f.Pos.Filename) != nil && w.plan.Writes(f.Pos.Filename)
		if isNew && f.Severity == finding.Error && inRepairedRecord {
			w.plan.Forget(f.Pos.Filename)
			w.notef("%s was not repaired, since that would be an %s", f.Pos.Filename, f.Text())
		}
	}
	return nil
}

// withoutOverlaps drops each group of edits that touches an earlier group.
func withoutOverlaps(groups [][]source.Edit) [][]source.Edit {
	covered := map[int]bool{} // offsets, with both ends of each edit
	touches := func(e source.Edit) bool {
		for at := e.Start; at <= e.End; at++ {
			if covered[at] {
				return true
			}
		}
		return false
	}
	var kept [][]source.Edit
	for _, group := range groups {
		if slices.ContainsFunc(group, touches) {
			continue
		}
		kept = append(kept, group)
		for _, e := range group {
			for at := e.Start; at <= e.End; at++ {
				covered[at] = true
			}
		}
	}
	return kept
}
