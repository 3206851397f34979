// Package site writes a static web site from the answers of check, show and why.
//
// All its files lie in one folder and link to each other by name, so it opens from anywhere.
package site

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/removal"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/show"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/why"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/git"
	writer "github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Options says how to make a site.
type Options struct {
	Title string // of the project; by default the repository's name
	Rules []*analysis.Analyzer
}

// Written is what became of a site.
type Written struct {
	Records int
	Notes   []string // on what it leaves out
}

// Write writes the site of a snapshot to a folder, which must hold nothing else.
func Write(ctx context.Context, snap *snapshot.Snapshot, dir string, opts Options) (Written, error) {
	folder, err := writer.OpenSite(dir)
	if err != nil {
		return Written{}, err
	}
	s, err := gather(ctx, snap, opts)
	if err != nil {
		return Written{}, err
	}
	files, err := s.files()
	if err != nil {
		return Written{}, err
	}
	slices.Sort(s.notes)
	return Written{Records: len(s.Entries), Notes: slices.Compact(s.notes)}, folder.Replace(ctx, files)
}

// A site is all that its pages show. The templates read its exported names.
type site struct {
	Title    string
	Commit   string // that the links lead to, if they lead anywhere
	Logs     []string
	Entries  []*entry
	Lineages []lineage
	Folders  []*folder // in order of path; the first is the root
	Ledger   []capability
	Summary  report.Summary
	Findings []findingGroup

	snap      *snapshot.Snapshot
	entryOf   map[*records.Record]*entry
	forges    map[string]git.Forge
	names     names
	forbidden forbidden
	prepared  parallel.Memo[string, image]
	notes     []string
}

func gather(ctx context.Context, snap *snapshot.Snapshot, opts Options) (*site, error) {
	checked, err := checking.Run(ctx, snap, checking.Options{Rules: opts.Rules})
	if err != nil {
		return nil, err
	}
	details, err := show.All(ctx, snap)
	if err != nil {
		return nil, err
	}
	matched := forbiddenIn(details)
	if masked := matched.maskedRecords(snap); len(masked) > 0 {
		snap = snap.With(masked)
		if details, err = describeAgain(ctx, snap, details); err != nil {
			return nil, err
		}
	}
	folders, err := why.Folders(ctx, snap)
	if err != nil {
		return nil, err
	}
	removals, err := removal.Find(ctx, snap, false)
	if err != nil {
		return nil, err
	}

	s := &site{
		Logs:      dirsOf(snap.Repo().AllLogs()),
		forges:    forgesOf(ctx, snap),
		Summary:   report.Summarise(checked),
		snap:      snap,
		names:     newNames(),
		forbidden: matched,
		notes:     slices.Concat(checked.Notes, workspace.SkipNotes(checked.Skipped), removals.Notes),
	}
	s.Commit = s.forges[""].Commit
	s.Title = cmp.Or(opts.Title, s.forges[""].Project, filepath.Base(snap.Root))
	s.addEntries(details, git.ChangedLately(ctx, snap.Root, dirsOf(snap.Repo().Logs)))
	s.addRelations()
	s.addConstraints(checked.Findings)
	s.addFolders(folders)
	s.addLedger(view.LedgerOf(snap.Repo(), removals.Findings))
	s.Findings = s.groupFindings(checked.Findings)
	s.Lineages = lineagesOf(s.Entries)
	return s, nil
}

// dirsOf returns the folder of each log and archive that has records.
func dirsOf(logs []*records.Log) (dirs []string) {
	for _, log := range logs {
		for ; log != nil; log = log.Archive {
			if len(log.Records) > 0 {
				dirs = append(dirs, log.Dir)
			}
		}
	}
	return dirs
}

// SeveralLogs reports whether an id alone may not say which record is meant.
func (s *site) SeveralLogs() bool { return len(s.Logs) > 1 }

// A shortlist is the first of some items, and how many more there are.
type shortlist[T any] struct {
	Items []T
	More  int
}

func firstOf[T any](n int, items []T) shortlist[T] {
	n = min(n, len(items))
	return shortlist[T]{Items: items[:n], More: len(items) - n}
}
