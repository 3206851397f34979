package records

import (
	"slices"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// Reuse lets [Outline.Repo] take from an earlier sketch the records that have not changed, in place of
// parsing them again. Call it first. A file counts as unchanged if both sources return the same pointer.
func (o *Outline) Reuse(earlier *Outline) {
	if earlier.loaded.Load() {
		o.earlier = earlier.repo
	}
}

// unchanged returns the earlier version of a record, if it has the same text and the same settings.
func (o *Outline) unchanged(r *Record) *Record {
	if o.earlier == nil || r.Shared {
		return nil
	}
	old := o.earlier.At(r.Path)
	if old == nil || old.Shared || old.Name != r.Name || old.Archived != r.Archived {
		return nil
	}
	config := r.Log.Config.Path
	sameConfig := config == old.Log.Config.Path && (config == "" || o.sameFile(config, disk.MaxConfig))
	// A separate archive has no adr.yaml, but uses the aliases of its log.
	borrowsWords := !slices.Contains(o.repo.Logs, r.Log) || !slices.Contains(o.earlier.Logs, old.Log)
	if !sameConfig || borrowsWords || !o.sameFile(r.Path, disk.MaxRecord) {
		return nil
	}
	return old
}

func (o *Outline) sameFile(path string, limit int64) bool {
	now, err := o.repo.Read(path, limit)
	then, _ := o.earlier.Read(path, limit) // nil if it fails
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
// It leaves alone what the sketch has set, which others may be reading.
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
