package suggestions

import (
	"fmt"

	"github.com/adrvet/adrvet/internal/command/author"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/records"
)

// Write plans to append each proposal to its record. The writer has read the logs anew, under its lock.
func Write(w *author.Writer, list view.Suggestions) error {
	type identity struct{ path, id string }
	known := map[identity]*records.Record{}
	for r := range w.Repo().Records() {
		known[identity{path: r.Path, id: r.ID}] = r
	}
	lines := map[*records.Record][]string{}
	for _, s := range list {
		r := known[identity{path: s.Evidence.Path, id: s.Record}]
		if r == nil {
			return fmt.Errorf("%s has moved since it was read; run this again", s.Record)
		}
		lines[r] = append(lines[r], s.Text)
	}
	return w.Constrain(lines)
}
