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

// Ask returns the decisions behind some targets of one repository, and notes on what it leaves out.
// It fails if there are no logs.
func Ask(ctx context.Context, ws workspace.Workspace, targets []Target) (answers view.Whys, notes []string, err error) {
	snap, err := ws.OpenAt(ctx, targets[0].Root, "")
	if err != nil {
		return nil, nil, err
	}
	if err := workspace.NeedLogs(snap.Repo()); err != nil {
		return nil, nil, err
	}
	for _, target := range targets {
		evidence, leftOut, err := evidenceFor(ctx, snap, target)
		if err != nil {
			return nil, nil, err
		}
		answers = append(answers, view.WhyOf(target.Path, target.Line, evidence))
		for _, note := range append(leftOut, workspace.LogNotes(snap.Repo())...) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return answers, notes, nil
}

func evidenceFor(ctx context.Context, snap *snapshot.Snapshot, target Target) (view.Evidence, []string, error) {
	search := inFile
	if target.IsDir && target.Line == 0 {
		search = inFolder
	}
	found, err := search(ctx, snap, target)
	if err != nil {
		return view.Evidence{}, nil, fmt.Errorf("%s: %w", cmp.Or(target.Name, target.Path), err)
	}
	evidence := view.Evidence{Citations: found.citations}
	evidence.Ties, err = tiesFor(ctx, snap, subjectOf(snap, target.Path, target.IsDir))
	if err == nil && !target.IsDir {
		evidence.Nearby, err = nearby(ctx, snap, target.Path)
	}
	return evidence, found.notes, err
}

// Binding returns the decisions in force that bind any of the files, strongest first.
// [view.Reason.Sentence] says why each does.
//
// The paths start at the root, and need not exist. Beside the records, it reads only
// those files, their packages' doc comments, and the READMEs of the folders above them.
func Binding(ctx context.Context, snap *snapshot.Snapshot, files ...string) ([]*view.Reason, error) {
	citations, err := citationsIn(ctx, snap, files)
	if err != nil {
		return nil, err
	}
	var subjects []subject
	for _, file := range files {
		subjects = append(subjects, subjectOf(snap, file, false))
	}
	ties, err := tiesFor(ctx, snap, subjects...)
	return view.WhyOf("", 0, view.Evidence{Citations: citations, Ties: ties}).Decisions, err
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
	found := cited{notes: workspace.SkipNotes(skipped)}
	for _, file := range citing {
		found.citations = append(found.citations, file.Citations...)
	}
	return found, err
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
	if governing := view.Governing(file, target.Line); len(governing) > 0 {
		return cited{citations: governing}, nil
	}
	others := suggest.Count(len(file.Citations), "citation")
	note := fmt.Sprintf("the file has %s elsewhere; leave out the line to see them", others)
	return cited{notes: []string{note}}, nil
}
