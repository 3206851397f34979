package why

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// A subject is a file or a folder, which need not exist.
type subject struct {
	path   string
	folder string   // that holds the file; a folder's is itself
	files  []string // the file, or those below the folder; sorted
}

func subjectOf(snap *snapshot.Snapshot, name string, isDir bool) subject {
	if !isDir {
		return subject{path: name, folder: path.Dir(name), files: []string{name}}
	}
	files := tree.Below(snap.Files(), name)
	if len(files) == 0 {
		files = []string{name}
	}
	return subject{path: name, folder: name, files: files}
}

// tiesFor returns every tie of some subjects to a record, other than their own citations.
func tiesFor(ctx context.Context, snap *snapshot.Snapshot, subjects ...subject) ([]view.Tie, error) {
	ties, err := packageTies(ctx, snap, subjects)
	if err != nil {
		return nil, err
	}
	var all subject
	for _, s := range subjects {
		all.files = append(all.files, s.files...)
	}
	slices.Sort(all.files)
	repo := snap.Repo()
	bearing := verify.NewBearing(ctx, snap)
	for _, log := range repo.AllLogs() {
		for _, r := range log.Records {
			if r.Unreadable || !r.InForce() {
				continue
			}
			ties = append(ties, blockTies(snap.Constraints(), bearing, r, all)...)
			ties = append(ties, fieldTies(r, all)...)
			ties = append(ties, namedTies(repo, r, subjects)...)
			ties = append(ties, everywhereTies(r, subjects...)...)
		}
	}
	return ties, nil
}

// namedTies returns where a record names a subject or its folder, outside Context and the like.
func namedTies(repo *records.Repo, r *records.Record, subjects []subject) (ties []view.Tie) {
	if r.Log.Upstream != "" {
		return nil // its prose may speak of any repository's files
	}
	mayBeNamed := func(s subject) bool {
		isInText := func(part string) bool { return strings.Contains(r.File.Text, part) }
		return isInText(path.Base(s.path)) || isInText(path.Base(s.folder)) || isInText("/...")
	}
	if len(subjects) == 1 && !mayBeNamed(subjects[0]) {
		return nil // which spares a hook the reading of most records
	}
	page := sync.OnceValue(func() named.Page { return named.PageOf(r) })
	for _, name := range named.In(r) {
		isRepeat := slices.ContainsFunc(ties, func(tie view.Tie) bool { return tie.Text == name.Text })
		isMeant := func(s subject) bool { return s.isMeantBy(repo, r, name) && mayBeNamed(s) }
		if isRepeat || !slices.ContainsFunc(subjects, isMeant) || page().IsAside(name) {
			continue
		}
		ties = append(ties, namedTie(r, name))
	}
	return ties
}

func namedTie(r *records.Record, name named.Name) view.Tie {
	return view.Tie{Cause: view.Named, Record: r, Path: r.Path, Line: r.File.Pos(name.Start).Line, Text: name.Text}
}

// isMeantBy reports whether a name in a record is the subject or its folder.
func (s subject) isMeantBy(repo *records.Repo, r *records.Record, name named.Name) bool {
	text, withFoldersBelow := strings.CutSuffix(name.Text, "/...") // as Go writes it: "./store/..."
	// Whatever it is anchored to, a name ends as what it means does, unless it is only dots.
	last := path.Base(path.Clean(text))
	if last != "." && last != ".." && last != "/" && !strings.Contains(s.path, last) {
		return false
	}
	for _, anchor := range name.Anchors(r) {
		meant := path.Join(anchor, text)
		isSubject := meant == s.path || meant == s.folder
		if withFoldersBelow {
			isSubject = tree.Within(s.path, meant)
		}
		if isSubject || exists(repo, meant) {
			return isSubject && meant != "."
		}
	}
	// "store/disk.go" may be short for "internal/store/disk.go", if it fits no other file.
	fits := func(file string) bool { return strings.HasSuffix(file, "/"+text) }
	fitsAnother := func(file string) bool { return file != s.path && fits(file) }
	isShortPath := name.Kind == named.Path && fits(s.path) && tree.Within(s.path, r.Log.Root)
	return isShortPath && repo.Has(s.path) && !slices.ContainsFunc(repo.Files, fitsAnother)
}

func exists(repo *records.Repo, name string) bool {
	return repo.Has(name) || len(tree.Below(repo.Files, name)) > 0
}

// everywhereTies returns a tie if a record constrains every capability of a log that governs a subject.
func everywhereTies(r *records.Record, subjects ...subject) []view.Tie {
	constrainsAll := r.Verb() == "constrain" && slices.Contains(r.Capabilities(), "*")
	overlaps := func(s subject) bool { return tree.Within(s.path, r.Log.Root) || tree.Within(r.Log.Root, s.path) }
	if !constrainsAll || !slices.ContainsFunc(subjects, overlaps) {
		return nil
	}
	return []view.Tie{{Cause: view.Everywhere, Record: r, Path: r.Path, Line: r.Pos("capability").Line, Text: "*"}}
}
