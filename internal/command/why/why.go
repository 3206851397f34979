// Package why finds the decisions in force that bind a folder, a file or a line.
package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// An Answer is the decisions behind a target.
type Answer struct {
	Why   view.Why
	Notes []string // what it leaves out
}

// Ask returns the decisions behind a target in the snapshot. It fails if there are no logs.
func Ask(ctx context.Context, snap *snapshot.Snapshot, target Target) (Answer, error) {
	repo := snap.Repo()
	if err := workspace.NeedLogs(repo); err != nil {
		return Answer{}, err
	}
	search := inFile
	if target.IsDir && target.Line == 0 {
		search = inFolder
	}
	found, err := search(ctx, snap, target)
	if err != nil {
		return Answer{}, fmt.Errorf("%s: %w", cmp.Or(target.Name, target.Path), err)
	}
	evidence := view.Evidence{Citations: found.citations}
	evidence.Ties, err = tiesFor(ctx, snap, subjectOf(snap, target.Path, target.IsDir))
	if err != nil {
		return Answer{}, err
	}
	if !target.IsDir {
		evidence.Nearby, err = nearby(ctx, snap, target.Path)
	}
	return Answer{
		Why:   view.WhyOf(target.Path, target.Line, evidence),
		Notes: append(found.notes, workspace.LogNotes(repo)...),
	}, err
}

// Binding returns the decisions in force that bind any of the files, strongest first.
// [view.Reason.Sentence] says why each does.
//
// The paths start at the root, and need not exist. Beside the records, it reads only
// those files, their packages' doc comments, and the READMEs of the folders above them.
func Binding(ctx context.Context, snap *snapshot.Snapshot, files ...string) ([]*view.Reason, error) {
	var evidence view.Evidence
	var err error
	evidence.Citations, err = citationsIn(ctx, snap, files)
	if err != nil {
		return nil, err
	}
	var subjects []subject
	for _, file := range files {
		subjects = append(subjects, subjectOf(snap, file, false))
	}
	if evidence.Ties, err = tiesFor(ctx, snap, subjects...); err != nil {
		return nil, err
	}
	return view.WhyOf("", 0, evidence).Decisions, nil
}

func citationsIn(ctx context.Context, snap *snapshot.Snapshot, files []string) ([]cite.Citation, error) {
	citing, _, err := snap.Citing(ctx, slices.Compact(slices.Sorted(slices.Values(files))))
	var all []cite.Citation
	for _, file := range citing {
		all = append(all, file.Citations...)
	}
	return all, err
}

// nearby returns what the other files of a folder cite, less the records that the file cites too.
func nearby(ctx context.Context, snap *snapshot.Snapshot, file string) ([]cite.Citation, error) {
	citations, err := citationsIn(ctx, snap, filesIn(snap, path.Dir(file)))
	var own []*records.Record
	for _, c := range citations {
		if c.File.Path == file {
			own = append(own, c.Records...)
		}
	}
	isOwn := func(r *records.Record) bool { return slices.Contains(own, r) }
	return slices.DeleteFunc(citations, func(c cite.Citation) bool { return slices.ContainsFunc(c.Records, isOwn) }), err
}

// filesIn returns the files of a folder, without those of the folders below.
func filesIn(snap *snapshot.Snapshot, folder string) []string {
	isDeeper := func(file string) bool { return path.Dir(file) != folder }
	return slices.DeleteFunc(slices.Clone(tree.Below(snap.Files(), folder)), isDeeper)
}

// cited is the citations that count for a target, and notes on those that do not.
type cited struct {
	citations []cite.Citation
	notes     []string
}

func inFolder(ctx context.Context, snap *snapshot.Snapshot, target Target) (cited, error) {
	citing, skipped, err := snap.Citing(ctx, tree.Below(snap.Files(), target.Path))
	if err != nil {
		return cited{}, err
	}
	found := cited{notes: workspace.SkipNotes(skipped)}
	for _, file := range citing {
		found.citations = append(found.citations, file.Citations...)
	}
	return found, nil
}

const idsAreNotCitations = "the ids in this file are not citations: they are examples, test data or another " +
	"project's, or the file is generated, vendored or excluded"

func inFile(ctx context.Context, snap *snapshot.Snapshot, target Target) (cited, error) {
	repo := snap.Repo()
	if r := repo.At(target.Path); r != nil {
		return cited{}, fmt.Errorf("this is a record; adrvet show %s describes it", r.ID)
	}
	text, err := repo.Read(target.Path, disk.MaxSource)
	if errors.Is(err, fs.ErrNotExist) && target.Line == 0 {
		return cited{notes: []string{cmp.Or(target.Name, target.Path) + " does not exist yet"}}, nil
	}
	if err != nil {
		return cited{}, err
	}
	lines := len(slices.Collect(strings.Lines(text.Text)))
	if target.Line > lines {
		return cited{}, fmt.Errorf("there is no line %d; the file has %s", target.Line, suggest.Count(lines, "line"))
	}

	file := snap.Cited(ctx, target.Path)
	if file == nil || len(file.Citations) == 0 {
		if len(scan.New(text).IDs()) > 0 {
			return cited{notes: []string{idsAreNotCitations}}, nil
		}
		return cited{}, nil
	}
	if target.Line == 0 {
		return cited{citations: file.Citations}, nil
	}
	return atLine(file, target.Line), nil
}

func atLine(file *cite.File, line int) cited {
	if governing := view.Governing(file, line); len(governing) > 0 {
		return cited{citations: governing}
	}
	others := suggest.Count(len(file.Citations), "citation")
	note := fmt.Sprintf("the file has %s elsewhere; leave out the line to see them", others)
	return cited{notes: []string{note}}
}
