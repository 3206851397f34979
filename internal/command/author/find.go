package author

import (
	"errors"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/records"
)

// Repo returns the logs as they were before the change.
func (w *Writer) Repo() *records.Repo { return w.repo }

// Log returns the log that a change is about when it names no record.
func (w *Writer) Log() (*records.Log, error) { return w.ws.Log(w.repo) }

// Record returns the record that a name means, if it can be edited safely.
func (w *Writer) Record(name string) (*records.Record, error) {
	if err := workspace.NeedLogs(w.repo); err != nil {
		return nil, err
	}
	if err := workspace.NeedContract(w.repo); err != nil {
		return nil, err
	}
	r, err := w.ws.FindOwn(w.repo, name)
	if theirs, ok := errors.AsType[*workspace.UpstreamError](err); ok {
		return nil, refusef(`%v; to depart from one of its constraints, write "lift %s LINE" in a record here`,
			theirs, theirs.Record)
	}
	if err != nil {
		return nil, err
	}
	if len(r.Problems) > 0 {
		problem := r.Problems[0]
		return nil, refusef("%s: %s\n%s was not changed, since it cannot be read", problem.Pos, problem.Message, r)
	}
	return r, nil
}

// Records is [Writer.Record] for several names.
func (w *Writer) Records(names []string) ([]*records.Record, error) {
	var all []*records.Record
	for _, name := range names {
		r, err := w.Record(name)
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}
