package why

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Folders returns the decisions that bind anything in each folder, or below it, in order of path. It leaves out
// the folders that nothing binds. To [Ask] about each would take every record to every folder. This follows
// each record to the code that it reaches.
func Folders(ctx context.Context, snap *snapshot.Snapshot) ([]view.Why, error) {
	citations, err := citationsIn(ctx, snap, snap.Files())
	if err != nil {
		return nil, err
	}
	all := &folderEvidence{snap: snap, folders: map[string]*view.Evidence{}, tied: map[folderTie]bool{}}
	all.bearing = verify.NewBearing(ctx, snap)
	for _, c := range citations {
		all.addCitation(c)
	}
	for _, log := range snap.Repo().AllLogs() {
		for _, r := range log.Records {
			if !r.Unreadable && r.InForce() {
				all.addPlaces(r)
				all.addNames(r)
			}
		}
	}

	var answers []view.Why
	for _, folder := range slices.Sorted(maps.Keys(all.folders)) {
		if answer := view.WhyOf(folder, 0, *all.folders[folder]); len(answer.Decisions) > 0 {
			answers = append(answers, answer)
		}
	}
	return answers, nil
}

// folderEvidence is what ties each folder to the records.
type folderEvidence struct {
	snap    *snapshot.Snapshot
	bearing *verify.Bearing
	folders map[string]*view.Evidence
	tied    map[folderTie]bool
}

type folderTie struct {
	folder string
	view.Tie
}

func (all *folderEvidence) of(folder string) *view.Evidence {
	if all.folders[folder] == nil {
		all.folders[folder] = &view.Evidence{}
	}
	return all.folders[folder]
}

func (all *folderEvidence) tie(folder string, tie view.Tie) {
	if key := (folderTie{folder, tie}); !all.tied[key] {
		all.tied[key] = true
		all.of(folder).Ties = append(all.of(folder).Ties, tie)
	}
}

// tieUpwards ties a folder, and those around it.
func (all *folderEvidence) tieUpwards(folder string, ties []view.Tie) {
	for outer := range tree.Enclosing(folder) {
		for _, tie := range ties {
			all.tie(outer, tie)
		}
	}
}

// tieBelow ties the folders within one.
func (all *folderEvidence) tieBelow(outer string, tie view.Tie) {
	for inner := range tree.ByFolder(tree.Below(all.snap.Files(), outer)) {
		for folder := inner; folder != outer; folder = path.Dir(folder) {
			all.tie(folder, tie)
		}
	}
}

// addCitation ties the folders around a citation and, if it is in a guide, those below.
func (all *folderEvidence) addCitation(c cite.Citation) {
	home := path.Dir(c.File.Path)
	for folder := range tree.Enclosing(home) {
		all.of(folder).Citations = append(all.of(folder).Citations, c)
	}
	if home == "." || !isGuide(c.File.Path) || !speaksForFolder(c) {
		return
	}
	for _, r := range c.Records {
		tie := view.Tie{Cause: view.Package, Record: r, Path: c.File.Path, Line: c.Pos().Line, Text: c.Text}
		all.tieBelow(home, tie)
	}
}

// addPlaces ties the folders that a record governs or constrains.
func (all *folderEvidence) addPlaces(r *records.Record) {
	set := all.snap.Constraints()
	var files []string
	for _, c := range set.Of(r) {
		for _, place := range c.Places() {
			files = append(files, place.Files(all.snap.Files())...)
		}
	}
	for _, place := range constraint.FieldPlaces(r) {
		files = append(files, place.Files(all.snap.Files())...)
	}
	if everywhereTies(r, subject{path: "."}) != nil {
		files = append(files, tree.Below(all.snap.Files(), r.Log.Root)...)
	}
	slices.Sort(files)
	for folder, run := range tree.ByFolder(slices.Compact(files)) {
		s := subject{path: folder, folder: folder, files: run}
		all.tieUpwards(folder, slices.Concat(blockTies(set, all.bearing, r, s), fieldTies(r, s), everywhereTies(r, s)))
	}
}

// addNames ties the folders that a record names, and those of the files that it names.
func (all *folderEvidence) addNames(r *records.Record) {
	if r.Log.Upstream != "" {
		return // its prose may speak of any repository's files
	}
	repo := all.snap.Repo()
	page := sync.OnceValue(func() named.Page { return named.PageOf(r) })
	seen := map[string]bool{}
	for _, name := range named.In(r) {
		text, withFoldersBelow := strings.CutSuffix(name.Text, "/...")
		for _, anchor := range name.Anchors(r) {
			meant := path.Join(anchor, text)
			if seen[meant] || !exists(repo, meant) || all.snap.InLog(meant) {
				continue
			}
			s := subjectOf(all.snap, meant, !repo.Has(meant))
			if !s.isMeantBy(repo, r, name) || page().IsAside(name) {
				continue
			}
			seen[meant] = true
			all.tieUpwards(s.folder, []view.Tie{namedTie(r, name)})
			if withFoldersBelow {
				all.tieBelow(s.folder, namedTie(r, name))
			}
		}
	}
}
