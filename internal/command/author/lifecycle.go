package author

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// commandFor names the command that sets a status.
var commandFor = map[records.Status]string{
	records.Accepted:   "accept",
	records.Rejected:   "reject",
	records.Abandoned:  "abandon",
	records.Superseded: "supersede",
	records.Archived:   "archive",
	records.Deprecated: "deprecate",
}

// nextStatuses returns where a record may go from its status.
func nextStatuses(r *records.Record) []records.Status {
	decide := []records.Status{records.Accepted, records.Rejected, records.Abandoned}
	end := []records.Status{records.Superseded, records.Archived}
	wasReplacedOrDeprecated := r.Status == records.Superseded || r.Status == records.Deprecated
	if !r.Typed() && !wasReplacedOrDeprecated {
		end = append(end, records.Deprecated)
	}
	switch r.Status {
	case records.Proposed, "":
		if !r.Typed() {
			return append(decide, end...) // ordinary logs are full of drafts that were built
		}
		return decide
	case records.Accepted, records.Deprecated, records.Superseded: // one record may be replaced by two
		return end
	case records.Rejected, records.Abandoned:
		return []records.Status{records.Archived}
	}
	return nil
}

// needTransition refuses a change of status that the lifecycle does not allow.
func needTransition(r *records.Record, to records.Status) error {
	next := nextStatuses(r)
	if slices.Contains(next, to) {
		return nil
	}
	var legal []string
	for _, status := range next {
		legal = append(legal, fmt.Sprintf("%s (adrvet %s)", status, commandFor[status]))
	}
	state := fmt.Sprintf("%s is %s, so it cannot be %s", r, r.Status, to)
	switch r.Status {
	case to:
		state = fmt.Sprintf("%s is already %s", r, to)
	case "":
		state = fmt.Sprintf("%s has no status from which it could be %s", r, to)
	}
	if legal == nil {
		return refusef("%s; that is final", state)
	}
	return refusef("%s; it can be %s", state, suggest.Join(legal, "or"))
}

// settle adds a change of status to the plan, and returns the record as it
// will read. It fails if the record would not read as having that status.
func (w *Writer) settle(e *edit.Record, status records.Status) (*records.Record, error) {
	if err := w.apply(e); err != nil {
		return nil, err
	}
	w.citations = true
	now := w.current(e.Record)
	if now == nil || now.Status != status {
		return nil, fmt.Errorf("%s: cannot write the status so that it reads as %s; edit it by hand", e.Pos("status"), status)
	}
	return now, nil
}

// end gives a record a final status, and notes why.
func (w *Writer) end(r *records.Record, status records.Status, reason string) (*records.Record, error) {
	if err := needTransition(r, status); err != nil {
		return nil, err
	}
	e := edit.Of(r)
	e.SetStatus(status)
	e.Note(w.today, status, reason)
	w.refused = r.ID + " was not " + string(status)
	w.announce(r, status)
	return w.settle(e, status)
}

func (w *Writer) announce(r *records.Record, status records.Status) {
	w.sayf("%s is %s: %s", r, status, printable.OneLine(r.Title))
}

// Drop rejects or abandons a proposed record.
func (w *Writer) Drop(r *records.Record, status records.Status, reason string) error {
	if _, err := w.end(r, status, reason); err != nil {
		return err
	}
	for _, e := range r.In(records.SupersededBy) {
		w.sayf("%s still names it as its successor; name another with adrvet supersede %[1]s --by M.", e.From)
	}
	for _, e := range r.In(records.AmendedBy) {
		w.sayf("%s still says that %s amends it; take that out by hand.", e.From, r)
	}
	w.undeclare(r)
	return nil
}

// Deprecate takes an ordinary record out of force, with nothing in its place.
func (w *Writer) Deprecate(r *records.Record, reason string) error {
	if r.Typed() {
		return refusef("%s is an adr/v1 record, and has no deprecated status; supersede it, or archive it", r)
	}
	_, err := w.end(r, records.Deprecated, reason)
	return err
}
