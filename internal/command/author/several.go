package author

import (
	"errors"
	"slices"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Each plans one operation on several records, as one change. It goes by number, so that a record
// is accepted before the one that supersedes it, and each step sees what the earlier ones did.
func (w *Writer) Each(list []*records.Record, operation func(*records.Record) error) error {
	list = records.Sorted(slices.Clone(list))
	if len(list) == 1 {
		return operation(list[0])
	}
	for _, r := range list {
		now := w.current(r)
		if now == nil {
			return refusef("%s would no longer read as a record; no record was changed", r)
		}
		err := operation(now)
		if refusal, ok := errors.AsType[Refusal](err); ok {
			return refusef("%w; no record was changed", refusal.error)
		}
		if err != nil {
			return err
		}
	}
	w.refused = "the whole change was refused"
	return nil
}

// Acceptable returns those of the records that one command could accept together. It plans nothing.
func (w *Writer) Acceptable(list []*records.Record) ([]*records.Record, error) {
	list = slices.Clone(list)
	for len(list) > 0 {
		obstacles, err := w.obstaclesToAccepting(list)
		if err != nil || len(obstacles) == 0 {
			return list, err
		}
		// Another record may rest on one that is left out, so the rest are tried again.
		list = slices.DeleteFunc(list, func(r *records.Record) bool { return slices.Contains(obstacles, r) })
	}
	return nil, nil
}

// obstaclesToAccepting tries to accept the records, and returns those that stand in the way.
func (w *Writer) obstaclesToAccepting(list []*records.Record) (obstacles []*records.Record, err error) {
	trial := New(w.ctx, w.ws, w.snap, w.rules)
	for _, r := range records.Sorted(slices.Clone(list)) {
		if now := trial.current(r); now == nil || trial.Accept(now) != nil {
			obstacles = append(obstacles, r)
		}
	}
	if len(obstacles) > 0 {
		return obstacles, nil
	}

	trial.citations = false // only an error in a record can refuse it
	_, err = trial.Judge()
	refusal, refused := errors.AsType[Refusal](err)
	if !refused {
		return nil, err
	}
	for _, r := range list {
		if slices.ContainsFunc(refusal.Findings, func(f finding.Finding) bool { return trial.lies(f, r) }) {
			obstacles = append(obstacles, r)
		}
	}
	if len(obstacles) == 0 {
		return list, nil // the error is in a file that they change, and any of them may be the cause
	}
	return obstacles, nil
}
