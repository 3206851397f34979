package author

import (
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/command/reindex"
	"github.com/adrvet/adrvet/records"
)

// A revision is a record before and after the change, which alters something that an index shows.
type revision struct{ was, now *records.Record }

// keepIndexes makes the rows that the indexes have stay true of the records that the plan changes.
// It adds no row, and an index that it cannot write does not stop the change.
func (w *Writer) keepIndexes() {
	revisions := w.revisions()
	if len(revisions) == 0 {
		return
	}
	for _, earlier := range w.snap.Indexes(w.ctx) {
		if err := w.keepIndex(earlier, revisions); err != nil {
			w.notef("an index was not brought up to date: %v", err)
		}
	}
}

func (w *Writer) keepIndex(earlier *catalog.Page, revisions []revision) error {
	if len(earlier.Conflicts) > 0 {
		return nil // which the rule reports
	}
	file, err := w.plan.Read(earlier.Path)
	if err != nil {
		return err
	}
	var m *reindex.Mender
	for _, r := range revisions {
		if r.was.Log != earlier.Log {
			continue
		}
		if m == nil {
			m = &reindex.Mender{Page: catalog.Read(r.now.Log, file)}
		}
		if r.was.ID != r.now.ID || r.was.Title != r.now.Title {
			m.Follow(earlier, r.was, r.now)
		}
		m.Restate(r.now)
		if r.was.ID != r.now.ID && earlier.Marked { // adrvet's own table is in the order of the numbers
			if err := m.Mend(); err != nil {
				return err
			}
		}
	}
	if m == nil || m.Text == file.Text {
		return nil
	}
	if err := w.rewrite(file, m.Text); err != nil {
		return err
	}
	w.sayf("Updated the index in %s.", w.shown(file.Path))
	return nil
}

// revisions returns the records that the plan gives another standing, successor, number or title.
func (w *Writer) revisions() []revision {
	if len(w.plan.Paths()) == 0 {
		return nil
	}
	type place struct{ path, id string } // the id tells apart the records of one file
	placeOf := func(r *records.Record, path string) place {
		if r.Shared {
			return place{path: path, id: r.ID}
		}
		return place{path: path}
	}
	before := map[place]*records.Record{}
	for r := range w.repo.Records() {
		before[placeOf(r, r.Path)] = r
	}
	var found []revision
	for now := range w.planned().Repo().Records() {
		was := before[placeOf(now, w.plan.Origin(now.Path))]
		if was == nil {
			continue
		}
		sameState := was.Standing() == now.Standing() && len(was.Successors()) == len(now.Successors())
		if !sameState || was.ID != now.ID || was.Title != now.Title {
			found = append(found, revision{was: was, now: now})
		}
	}
	return found
}
