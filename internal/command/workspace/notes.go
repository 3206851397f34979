package workspace

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// LogNotes says which of the logs' files could not be read, so that a partial answer is not taken for the whole.
func LogNotes(repo *records.Repo) []string {
	var notes []string
	for _, log := range repo.Logs {
		for _, problem := range log.Config.Problems {
			if !problem.Warning {
				notes = append(notes, fmt.Sprintf("%s: %s", problem.Pos, problem.Message))
			}
		}
	}
	for _, u := range repo.Upstreams {
		if u.Problem != nil { // any command but a hook has failed by now
			notes = append(notes, fmt.Sprintf("%s: %s", u.Problem.Pos, u.Problem.Message))
		}
	}
	var unreadable []string
	for r := range repo.Records() {
		if r.Unreadable {
			unreadable = append(unreadable, r.Path)
		}
	}
	if len(unreadable) > 0 {
		notes = append(notes, fmt.Sprintf("cannot read the fields of %s, starting with %s; adrvet check says why",
			suggest.Count(len(unreadable), "record"), unreadable[0]))
	}
	return notes
}

// SkipNotes names the files whose citations could not be read.
func SkipNotes(skipped []source.Skip) []string {
	var notes []string
	for _, file := range skipped {
		notes = append(notes, fmt.Sprintf("skipped %s: %s", file.Path, file.Reason))
	}
	return notes
}
