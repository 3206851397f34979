package checking

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/disk"
)

// DefaultBaseline is where a baseline is written if nothing names one.
const DefaultBaseline = ".adrvet-baseline.json"

// A SavedBaseline is a baseline that was just written.
type SavedBaseline struct {
	Path  string // from the root
	Named bool   // by the user or by adr.yaml; otherwise no check will read it yet
}

// SaveBaseline writes a run's findings to its baseline. The run must have had NoBaseline set, and covered the paths.
func SaveBaseline(res *check.Result, paths Paths) (SavedBaseline, error) {
	if !paths.Covers(".") {
		return SavedBaseline{}, fmt.Errorf(
			"--write-baseline would drop the entries outside %s; run it on the whole repository", paths[0])
	}
	saved := SavedBaseline{Path: DefaultBaseline}
	if named := res.BaselineFiles(res.Options.BaselineFile); len(named) > 0 {
		saved = SavedBaseline{Path: named[0], Named: true}
	}
	old, err := res.Source().Read(saved.Path, disk.MaxSource)
	holdsSomethingElse := err == nil && old.Text != "" && !baseline.Is(old.Text)
	if holdsSomethingElse {
		return SavedBaseline{}, fmt.Errorf("%s is not a baseline, so it was not overwritten", saved.Path)
	}
	return saved, os.WriteFile(filepath.Join(res.Root, saved.Path), baseline.Encode(res.Findings), 0o666)
}
