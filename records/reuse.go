package records

import (
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// Reuse lets [Roster.Repo] take from an earlier roster the records that have not changed, in place of
// parsing them again. Call it first. A file counts as unchanged if both sources return the same pointer.
func (ro *Roster) Reuse(earlier *Roster) {
	if earlier.loaded.Load() {
		ro.earlier = earlier.repo
	}
}

// unchanged returns the earlier version of a record, if it has the same text and the same settings.
func (ro *Roster) unchanged(r *Record) *Record {
	if ro.earlier == nil || r.Shared {
		return nil
	}
	old := ro.earlier.At(r.Path)
	if old == nil || old.Shared || old.Name != r.Name || old.Archived != r.Archived {
		return nil
	}
	config := r.Log.Config.Path
	sameConfig := config == old.Log.Config.Path && (config == "" || ro.sameFile(config, disk.MaxConfig))
	// A separate archive has no adr.yaml, but uses the aliases of its log.
	borrowsWords := !slices.Contains(ro.repo.Logs, r.Log) || !slices.Contains(ro.earlier.Logs, old.Log)
	if !sameConfig || borrowsWords || !ro.sameFile(r.Path, disk.MaxRecord) {
		return nil
	}
	return old
}

func (ro *Roster) sameFile(path string, limit int64) bool {
	now, err := ro.repo.Read(path, limit)
	then, _ := ro.earlier.Read(path, limit) // nil if it fails
	return err == nil && now == then
}

// keepEdges notes the edges as they are written, since linking changes them.
func (r *Record) keepEdges() {
	r.written = make([]Edge, len(r.Edges))
	for i, e := range r.Edges {
		r.written[i] = *e
		r.written[i].From = nil // or else a later version would keep this one's whole log alive
	}
}

// copyFrom makes the record as an earlier version was when it had been read, and not yet linked.
// It leaves alone what the roster has set, which others may be reading.
func (r *Record) copyFrom(old *Record) {
	r.File = old.File
	r.Body = old.Body
	r.Front = old.Front
	r.Fields = old.Fields
	r.Problems = old.Problems
	r.Unreadable = old.Unreadable
	r.Title = old.Title
	r.Heading = old.Heading
	r.Date = old.Date
	r.Status = old.Status
	r.Declared = old.Declared
	r.previous = old.previous
	r.body = old.body
	r.written = old.written
	r.paragraphs = old.paragraphs
	for _, e := range old.written {
		e.From = r
		r.Edges = append(r.Edges, &e)
	}
}
