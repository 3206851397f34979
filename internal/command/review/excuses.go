package review

// This file finds the ways in which a branch may keep a finding from being reported.

import (
	"fmt"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// A Waiver is a comment that excuses findings.
type Waiver struct {
	Path      string   `json:"path"`
	Line      int      `json:"line"`
	Rules     []string `json:"rules"`
	Reason    string   `json:"reason"`
	WholeFile bool     `json:"whole_file"`

	excuses string // the text of the line that it covers
}

func waiversAdded(base *compare.Base) []Waiver {
	terms := func(w Waiver) (string, bool) { return fmt.Sprint(w.Rules, w.WholeFile, w.Reason), true }
	termsAndLine := func(w Waiver) (string, bool) {
		key, _ := terms(w)
		return key + "\n" + w.excuses, true
	}
	added := []Waiver{}
	for _, file := range base.Changed {
		if waivers := waiversIn(base.Today, file); len(waivers) > 0 {
			old := waiversIn(base.Then, base.Origin(file))
			added = append(added, compare.Added(old, waivers, termsAndLine, terms)...)
		}
	}
	return added
}

func waiversIn(snap *snapshot.Snapshot, file string) []Waiver {
	text := snap.Text(file)
	if text == nil || text.Role.Has(tree.Fixture|tree.Vendored) {
		return nil
	}
	var waivers []Waiver
	for _, w := range text.Waivers() {
		waivers = append(waivers, Waiver{
			Path:      file,
			Line:      w.Pos.Line,
			Rules:     append([]string{}, w.Rules...),
			Reason:    w.Reason,
			WholeFile: w.Line == 0,
			excuses:   printable.OneLine(text.Line(w.Line)),
		})
	}
	return waivers
}

// A BaselineEntry is room for Count more findings than the base's baseline had.
type BaselineEntry = baseline.Entry

func entriesAdded(base *compare.Base, file string) []BaselineEntry {
	room := map[baseline.Key]int{}
	for _, entry := range base.Then.Baseline(file).Entries {
		room[entry.Key] += entry.Count
	}
	added := []BaselineEntry{}
	for _, entry := range base.Today.Baseline(file).Entries {
		key := entry.Key
		key.Path = base.Origin(key.Path)
		anyBreach := key // an entry that names no breach had room for this one
		anyBreach.Breach = ""
		for _, key := range []baseline.Key{key, anyBreach} {
			inherited := min(room[key], entry.Count)
			room[key] -= inherited
			entry.Count -= inherited
		}
		if entry.Count > 0 {
			added = append(added, entry)
		}
	}
	return added
}

// settingsChanged returns each adr.yaml that changed, since one can turn a rule off.
func settingsChanged(base *compare.Base) []string {
	isOther := func(file string) bool {
		inLog := base.Today.InLog(file) || base.Then.InLog(file)
		return path.Base(file) != contract.FileName || !inLog
	}
	return slices.DeleteFunc(append([]string{}, base.Changed...), isOther)
}
