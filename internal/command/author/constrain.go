package author

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// Constrain appends lines to records, which may be frozen.
func (w *Writer) Constrain(lines map[*records.Record][]string) error {
	if err := workspace.NeedContract(w.repo); err != nil {
		return err
	}
	list := slices.DeleteFunc(slices.Collect(w.repo.Records()), func(r *records.Record) bool { return lines[r] == nil })
	total := 0
	// Records may share a file. An edit at the end of a later one leaves the offsets of the earlier ones true.
	for _, r := range slices.Backward(list) {
		now := r
		if r.Shared {
			now = w.current(r)
		}
		e := edit.Of(now)
		e.Constrain(w.today, lines[r])
		if err := w.apply(e); err != nil {
			return err
		}
		total += len(lines[r])
	}
	if err := w.needReadBack(lines); err != nil {
		return err
	}
	if total == 0 {
		w.sayf("No line was written.")
	} else {
		w.sayf("Added %s to %s.", suggest.Count(total, "line"), suggest.Count(len(list), "record"))
	}
	return nil
}

// needReadBack refuses a plan with a line that its record would not have, or that an amendment would end.
func (w *Writer) needReadBack(lines map[*records.Record][]string) error {
	type line struct{ path, record, text string }
	live := map[line]bool{}
	set := w.planned().Constraints()
	for _, c := range set.All() {
		if set.EndedBy(c) == nil {
			live[line{path: c.Record.Path, record: c.Record.ID, text: c.Text}] = true
		}
	}
	for r := range w.repo.Records() {
		for _, text := range lines[r] {
			if !live[line{path: r.Path, record: r.ID, text: text}] {
				return refusef("nothing was written, since a line at the end of %s would not be read; "+
					"look there for a fence or a comment that is not closed", w.shown(r.Path))
			}
		}
	}
	return nil
}
