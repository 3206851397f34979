package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// start gives a few lines on the logs.
func (t *turn) start(root string) error {
	// A resumed conversation still has what it was told. A cleared or compacted one does not.
	if t.Source != "resume" {
		t.memory.forget()
	}
	t.memory.prune()

	snap, err := t.open(root)
	if snap == nil {
		return err
	}
	t.firstCommit(snap) // before the agent makes another
	const mostLogs = 5
	hasOnlySettings := func(log *records.Log) bool { return len(log.Records) == 0 && len(log.Config.Upstreams) > 0 }
	logs := slices.DeleteFunc(slices.Clone(snap.Repo().AllLogs()), hasOnlySettings)
	t.out.addf("This repository keeps decision records, and adrvet checks the code against them.")
	for _, log := range logs[:min(len(logs), mostLogs)] {
		if log.Upstream == "" {
			t.out.addf("- %s: %s.", asName(log.Dir), describeLog(snap, log))
		} else {
			t.out.addf("- upstream %s, in another repository, cited as `%[1]s ADR-N`: %s.", log.Upstream, describeLog(snap, log))
		}
	}
	if more := len(logs) - mostLogs; more > 0 {
		t.out.addf("- and %s.", suggest.Count(more, "more log"))
	}
	if notes := workspace.LogNotes(snap.Repo()); len(notes) > 0 {
		t.out.addf("Some of this could not be read: %s", asQuote(notes[0]))
	}
	t.out.addf("`adrvet why PATH` shows the decisions that bind a file, `adrvet show N` one record, and "+
		"`adrvet list --search WORDS` those on a subject. `%s check --new` shows what this branch has broken, "+
		"and `adrvet guide` how a decision is recorded or changed.", t.Program)
	return nil
}

// describeLog returns "12 records, 9 accepted, 1 proposed, 4 constraints in force".
func describeLog(snap *snapshot.Snapshot, log *records.Log) string {
	standings := map[records.Status]int{}
	for _, r := range log.Records {
		standings[r.Standing()]++
	}
	facts := []string{suggest.Count(len(log.Records), "record")}
	for _, standing := range []records.Status{records.Accepted, records.Proposed} {
		if n := standings[standing]; n > 0 {
			facts = append(facts, fmt.Sprint(n, " ", standing))
		}
	}
	if n := len(snap.Constraints().InForce(log)); n > 0 {
		facts = append(facts, suggest.Count(n, "constraint")+" in force")
	}
	return strings.Join(facts, ", ")
}
