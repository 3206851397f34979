package why

import (
	"context"
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// LocateAll is [Locate] for several paths, which must be in one repository.
func LocateAll(ws workspace.Workspace, args []string) ([]Target, error) {
	targets := make([]Target, len(args))
	for i, arg := range args {
		var err error
		if targets[i], err = Locate(ws, arg); err != nil {
			return nil, err
		}
		if targets[i].Root != targets[0].Root {
			return nil, fmt.Errorf("%s and %s are in different repositories; ask about each in turn", args[0], arg)
		}
	}
	return targets, nil
}

// AskAll is [Ask] for several targets. It gives each note once.
func AskAll(ctx context.Context, snap *snapshot.Snapshot, targets []Target) (view.Whys, []string, error) {
	var answers view.Whys
	var notes []string
	for _, target := range targets {
		found, err := Ask(ctx, snap, target)
		if err != nil {
			return nil, nil, err
		}
		answers = append(answers, found.Why)
		for _, note := range found.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return answers, notes, nil
}
