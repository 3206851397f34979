package workspace

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// NearestLogs returns the log whose folder holds the working directory, or else those that govern it.
func (w Workspace) NearestLogs(repo *records.Repo) []*records.Log {
	here := tree.Relative(repo.Root, w.Dir)
	logs := repo.LogsFor(here)
	var innermost *records.Log
	for _, log := range logs {
		if log.Dir == "." || !tree.Within(here, log.Dir) {
			continue
		}
		if innermost == nil || tree.Within(log.Dir, innermost.Dir) {
			innermost = log
		}
	}
	if innermost != nil {
		return []*records.Log{innermost}
	}
	return logs
}

// Log returns the one log that a command is about when it names no record.
func (w Workspace) Log(repo *records.Repo) (*records.Log, error) {
	logs := w.NearestLogs(repo)
	switch len(logs) {
	case 0:
		return nil, NoRecords(repo)
	case 1:
		return logs[0], nil
	}
	var dirs []string
	for _, log := range logs {
		dirs = append(dirs, tree.Relative(w.Dir, repo.Root+"/"+log.Dir))
	}
	return nil, fmt.Errorf("there are several logs; run this in %s, or name one with --dir", suggest.Join(dirs, "or"))
}

// NeedLogs fails if a repository has no log.
func NeedLogs(repo *records.Repo) error {
	if len(repo.Logs) == 0 {
		return NoRecords(repo)
	}
	return nil
}

// NeedContract fails if an adr.yaml does not say which contract it follows.
func NeedContract(repo *records.Repo) error {
	for _, log := range repo.Logs {
		if log.Config.Contract.Text != "" {
			continue
		}
		for _, problem := range log.Config.Problems {
			if !problem.Warning {
				return fmt.Errorf("%s: %s", problem.Pos, problem.Message)
			}
		}
	}
	return nil
}

// NoRecords returns the error for a repository with no records, which says where they were looked for.
func NoRecords(repo *records.Repo) error {
	return fmt.Errorf("found no decision records in %s\n%s", repo.Root, searched(repo))
}

func searched(repo *records.Repo) string {
	skipped := repo.Unread
	if len(skipped) == 0 {
		return "Looked for adr.yaml, .adr-dir, .log4brains.yml and gov/config.toml, " +
			"for folders named like adr or decisions, and for files named like ADR-7-title.md.\n" +
			"Name the folder with --dir, or start a log with adrvet init --plain."
	}
	const mostNamed = 5
	if len(skipped) > mostNamed {
		rest := suggest.Count(len(skipped)-mostNamed, "other")
		skipped = append(slices.Clone(skipped[:mostNamed]), rest)
	}
	return "Skipped, since they are not named like 0007-title.md or ADR-7-title.md: " + suggest.Join(skipped, "and")
}
