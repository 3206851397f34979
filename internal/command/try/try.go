// Package try checks constraint lines that are in no record.
package try

import (
	"context"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Here tries lines as if they stood in the log that is nearest to the working directory. There need be no log.
func Here(ctx context.Context, ws workspace.Workspace, lines []string) (view.Constraints, error) {
	snap, err := ws.OpenAt(ctx, ws.Root(), "")
	if err != nil {
		return nil, err
	}
	log := &records.Log{Root: ".", Dir: ".", Config: &contract.Config{}}
	if logs := ws.NearestLogs(snap.Repo()); len(logs) > 0 {
		log = logs[0]
	}
	return Lines(ctx, snap, log, lines)
}

// Lines answers for each line, in order, as if it stood in a record of a log. All share one pass over the files.
// A line that cannot be read is "not checked", with the reason among its notes.
func Lines(ctx context.Context, snap *snapshot.Snapshot, log *records.Log, lines []string) (view.Constraints, error) {
	set := snap.Constraints()
	answers := make(view.Constraints, len(lines))
	var drafts []*constraint.Constraint
	for i, line := range lines {
		c, err := set.Draft(log, i+1, line)
		switch {
		case err != nil:
			answers[i] = view.UncheckedLine(i+1, strings.TrimSpace(line), err.Error())
		case !c.Checks():
			answers[i] = view.UncheckedLine(i+1, c.Text, "a "+string(c.Verb)+" line checks nothing")
		default:
			drafts = append(drafts, c)
		}
	}
	results, err := verify.Check(ctx, snap, drafts, verify.Options{Explain: true})
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		answers[result.Constraint.Pos.Line-1] = view.CheckedLine(result)
	}
	return answers, nil
}
