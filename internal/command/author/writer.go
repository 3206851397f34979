// Package author makes the changes that commands ask for. Each is planned in
// memory and judged by every rule before anything is written.
package author

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Writer is one change to a repository. Call one of its operations, then
// [Writer.Judge], and only then commit its plan. [Run] does so under the lock.
type Writer struct {
	Messages []string // what the change does
	Notes    []string // what it could not look at
	Created  string   // the path of a new record

	ctx   context.Context    // of the one command that the writer serves
	snap  *snapshot.Snapshot // as it was
	repo  *records.Repo
	rules []*analysis.Analyzer
	ws    workspace.Workspace
	plan  *change.Plan
	today string

	// An operation sets these to say how its result is judged.
	blocks    verdict // the errors that refuse it: by default, new ones in the files that it writes
	shows     verdict // the findings worth showing afterwards: by default, new ones
	refused   string  // how a refusal begins
	citations bool    // it may affect citations

	formerIDs map[string]string // of the records that it renumbers, by their new ids
	splitFrom map[string]string // the file of the record that it splits, by that of the new half
}

// New starts a change to a repository, which the rules will judge. Names and
// messages are read from where the user stands.
func New(ctx context.Context, ws workspace.Workspace, snap *snapshot.Snapshot, rules []*analysis.Analyzer) *Writer {
	w := &Writer{
		ctx:   ctx,
		snap:  snap,
		repo:  snap.Repo(),
		rules: rules,
		ws:    ws,
		plan:  change.New(snap.Source()),
		today: time.Now().Format(time.DateOnly),
	}
	w.blocks = func(f finding.Finding, isNew bool) bool {
		settledByCommit := f.Rule == "required-record" // whose message may hold the waiver
		return isNew && w.plan.Writes(f.Pos.Filename) && !settledByCommit
	}
	w.shows = func(_ finding.Finding, isNew bool) bool { return isNew }
	w.refused = "the change was not made"
	return w
}

// Plan returns the change so far.
func (w *Writer) Plan() *change.Plan { return w.plan }

// A Refusal is an answer of no, as opposed to a failure to run.
type Refusal struct {
	error
	Findings []finding.Finding // what stands in the way
}

func refusef(format string, args ...any) error { return Refusal{error: fmt.Errorf(format, args...)} }

func (w *Writer) sayf(format string, args ...any) {
	w.Messages = append(w.Messages, fmt.Sprintf(format, args...))
}

func (w *Writer) notef(format string, args ...any) {
	w.Notes = append(w.Notes, fmt.Sprintf(format, args...))
}

// shown returns a path from the root as the user would type it.
func (w *Writer) shown(file string) string { return tree.Relative(w.ws.Dir, w.repo.Root+"/"+file) }

// needTyped refuses a record that has no adr/v1 fields.
func needTyped(r *records.Record, what string) error {
	switch {
	case r.Typed():
		return nil
	case r.Log.Typed():
		return refusef("%s is a v0 record, and only adr/v1 records have %s; run adrvet migrate %[1]s first", r, what)
	}
	return refusef("this log is adr/v0, and only adr/v1 records have %s; adrvet contract --upgrade adopts adr/v1", what)
}

// apply adds a record's edits to the plan.
func (w *Writer) apply(e *edit.Record) error {
	edits, err := e.Edits()
	if err != nil {
		return err
	}
	return w.plan.Edit(e.File, edits...)
}

// data parses a file of settings as it stands in the plan.
func (w *Writer) data(file string) (*edit.Data, error) {
	f, err := w.plan.Read(file)
	if err != nil {
		return nil, err
	}
	return edit.Open(f)
}

// configure plans one edit to a file of settings.
func (w *Writer) configure(file string, change func(*edit.Data) (source.Edit, error)) error {
	d, err := w.data(file)
	if err != nil {
		return err
	}
	made, err := change(d)
	if err != nil {
		return err
	}
	return w.plan.Edit(d.File, made)
}

// planned returns the repository as the plan would leave it.
func (w *Writer) planned() *snapshot.Snapshot { return w.snap.With(w.plan.Overlay()) }

// current returns a record as the plan would leave it, or nil if it would be lost.
func (w *Writer) current(r *records.Record) *records.Record {
	for now := range w.planned().Repo().Records() {
		if w.plan.Origin(now.Path) == r.Path && now.ID == r.ID {
			return now
		}
	}
	return nil
}
