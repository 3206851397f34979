// Package suggestions proposes constraints for the records that a user names.
package suggestions

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/propose"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Ask returns the proposals for some records, or for all in force, and says what it left out.
// progress hears how much of history is read, and may be nil.
func Ask(
	ctx context.Context, ws workspace.Workspace, snap *snapshot.Snapshot, names []string, progress func(done, total int),
) (view.Suggestions, []string, error) {
	opts := propose.Options{Progress: progress}
	var notes []string
	for _, name := range names {
		r, err := ws.FindOwn(snap.Repo(), name)
		if err != nil {
			return nil, nil, err
		}
		if r.Log.Upstream != "" {
			notes = append(notes, fmt.Sprintf("skipped %s, since it belongs to another repository", r))
		} else if len(r.Problems) == 0 && !propose.Reads(r) {
			notes = append(notes, fmt.Sprintf("skipped %s, since it is not in force", r))
		}
		opts.Records = append(opts.Records, r)
	}
	for r := range snap.Repo().Records() {
		if len(r.Problems) > 0 && (len(names) == 0 || slices.Contains(opts.Records, r)) {
			notes = append(notes, fmt.Sprintf("skipped %s, since it cannot be read: %s", r.Path, r.Problems[0].Message))
		}
	}

	proposals, gaps, err := propose.Find(ctx, snap, opts)
	if err != nil {
		return nil, nil, err
	}
	list := view.Suggestions{}
	for _, p := range proposals {
		list = append(list, describe(p))
	}
	return list, slices.Concat(notes, gaps, bindingNotes(proposals)), nil
}

func describe(p propose.Proposal) view.Suggestion {
	line := view.CheckedLine(p.Result)
	pos := p.Record.File.Pos(p.Offset)
	for i, violation := range line.Violations {
		if violation.Path == "" { // what is required and missing has no place in the code
			line.Violations[i].Path, line.Violations[i].Line = p.Record.Path, pos.Line
		}
	}
	return view.Suggestion{
		Record:     p.Record.ID,
		Text:       line.Text,
		Evidence:   view.Quotation{Path: p.Record.Path, Line: pos.Line, Sentence: p.Text()},
		Verdict:    p.Verdict(),
		Violations: line.Violations,
	}
}

// bindingNotes says what to set so that the lines of records with no known status bind.
func bindingNotes(proposals []propose.Proposal) []string {
	var notes []string
	for _, p := range proposals {
		var note string
		switch r := p.Record; {
		case r.Enforceable():
			continue
		case r.OmitsStatus():
			note = fmt.Sprintf(`a record with no status binds nothing; if those in %s are accepted, `+
				`put "missing_status: accepted" in %s`, r.Log.Dir, settingsOf(r.Log))
		default:
			note = fmt.Sprintf(`a record whose status is not understood binds nothing; adrvet check names those in %s, `+
				`and "aliases" in %s teaches their words`, r.Log.Dir, settingsOf(r.Log))
		}
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func settingsOf(log *records.Log) string {
	if log.Config.Path != "" {
		return log.Config.Path
	}
	return path.Join(log.Dir, "adr.yaml")
}
