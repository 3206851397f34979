// Package why finds the decisions in force behind a folder, a file or a line.
package why

import (
	"cmp"
	"context"
	"fmt"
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
	return Answer{
		Why:   view.WhyOf(target.Path, target.Line, found.citations),
		Notes: append(found.notes, workspace.LogNotes(repo)...),
	}, nil
}

// evidence is the citations that count for a target, and notes on those that do not.
type evidence struct {
	citations []cite.Citation
	notes     []string
}

func inFolder(ctx context.Context, snap *snapshot.Snapshot, target Target) (evidence, error) {
	citing, skipped, err := snap.Citing(ctx, tree.Below(snap.Files(), target.Path))
	if err != nil {
		return evidence{}, err
	}
	found := evidence{notes: workspace.SkipNotes(skipped)}
	for _, file := range citing {
		found.citations = append(found.citations, file.Citations...)
	}
	return found, nil
}

const idsAreNotCitations = "the ids in this file are not citations: they are examples, test data or another " +
	"project's, or the file is generated, vendored or excluded"

func inFile(ctx context.Context, snap *snapshot.Snapshot, target Target) (evidence, error) {
	repo := snap.Repo()
	if r := repo.At(target.Path); r != nil {
		return evidence{}, fmt.Errorf("this is a record; adrvet show %s describes it", r.ID)
	}
	text, err := repo.Read(target.Path, disk.MaxSource)
	if err != nil {
		return evidence{}, err
	}
	lines := len(slices.Collect(strings.Lines(text.Text)))
	if target.Line > lines {
		return evidence{}, fmt.Errorf("there is no line %d; the file has %s", target.Line, suggest.Count(lines, "line"))
	}

	file := snap.Cited(ctx, target.Path)
	if file == nil || len(file.Citations) == 0 {
		if len(scan.New(text).IDs()) > 0 {
			return evidence{notes: []string{idsAreNotCitations}}, nil
		}
		return evidence{}, nil
	}
	if target.Line == 0 {
		return evidence{citations: file.Citations}, nil
	}
	return atLine(file, target.Line), nil
}

func atLine(file *cite.File, line int) evidence {
	if governing := view.Governing(file, line); len(governing) > 0 {
		return evidence{citations: governing}
	}
	others := suggest.Count(len(file.Citations), "citation")
	note := fmt.Sprintf("the file has %s elsewhere; leave out the line to see them", others)
	return evidence{notes: []string{note}}
}
