package checking

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records/source"
)

// A SavedBaseline is a baseline that was just written.
type SavedBaseline struct {
	Path  string // from the root
	Named bool   // by the user or by adr.yaml; otherwise no check will read it yet
}

// planBaseline makes a run's findings its baseline. The run must have had NoBaseline set, and covered the paths.
func planBaseline(plan *change.Plan, res *check.Result, paths Paths) (SavedBaseline, error) {
	if !paths.Covers(".") {
		return SavedBaseline{}, fmt.Errorf(
			"--write-baseline would drop the entries outside %s; run it on the whole repository", paths[0])
	}
	saved := SavedBaseline{Path: baseline.DefaultFile}
	if named := res.BaselineFiles(res.Options.BaselineFile); len(named) > 0 {
		saved = SavedBaseline{Path: named[0], Named: true}
	}
	return saved, plan.Rewrite(saved.Path, func(old *source.File) ([]byte, error) {
		if old.Text != "" && !baseline.Is(old.Text) {
			return nil, fmt.Errorf("%s is not a baseline, so it was not overwritten", saved.Path)
		}
		return baseline.Encode(res.Findings), nil
	})
}
