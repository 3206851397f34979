package records

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/node"
)

// A Status is a place in the lifecycle. It is "" when unknown.
type Status string

// The statuses.
const (
	Proposed   Status = "proposed"
	Accepted   Status = "accepted"
	Rejected   Status = "rejected"
	Abandoned  Status = "abandoned"
	Superseded Status = "superseded"
	Archived   Status = "archived"
	Deprecated Status = "deprecated" // v0 only
)

// Dropped reports whether the status is that of a record that never took effect.
func (s Status) Dropped() bool { return s == Rejected || s == Abandoned }

// Stale reports whether the status is that of a record that is not, and will not be, in force.
func (s Status) Stale() bool { return s != "" && s != Proposed && s != Accepted }

// A Declaration is one place where a record gives its status.
type Declaration struct {
	Status Status // "" when the text is no known status
	Text   string // the words that gave the status, as written at Pos; else the first line
	Pos    token.Position
}

// readStatus collects the record's declarations. The first stands.
func (r *Record) readStatus() {
	for _, f := range r.Fields {
		if f.Key != "status" || f.Value.Empty() {
			continue
		}
		d := r.declaration(f)
		if r.Declared = append(r.Declared, d); len(r.Declared) == 1 {
			r.Status = d.Status
		}
		if r.Typed() {
			return // only the frontmatter counts
		}
	}
	if len(r.Declared) == 0 && !r.Typed() {
		if m := titleStatus().FindStringSubmatch(r.Heading.Text); m != nil {
			r.Status, _, _ = r.Log.ReadStatus(m[1] + m[2])
		}
	}
}

var titleStatus = lazy.Regexp(`(?i:[\[(](super[sc]eded|deprecated|rejected|withdrawn|draft)(?:[\])]| by ))|[—–:-] \**(SUPER[SC]EDED|DEPRECATED|REJECTED|WITHDRAWN)\b`)

func (r *Record) declaration(f Field) Declaration {
	v := f.Value
	if !v.Is(node.Scalar) {
		return Declaration{Text: v.Kind.String(), Pos: v.Pos}
	}
	status, start, end := r.Log.ReadStatus(v.Text)
	if line, _, _ := strings.Cut(v.String(), "\n"); status == "" && !r.Typed() {
		return Declaration{r.Log.clauseSummary(v.Text), line, v.Pos}
	} else if status == "" || r.Typed() && end-start != len(v.String()) {
		return Declaration{Text: line, Pos: v.Pos}
	}
	return Declaration{status, v.Text[start:end], r.within(v, start, end)}
}

// within returns the position of v.Text[start:end], allowing for quotes around the value.
func (r *Record) within(v *node.Value, start, end int) token.Position {
	const slack = 16
	from := min(v.Pos.Offset+start, len(r.File.Text))
	if i := strings.Index(r.File.Text[from:min(from+end-start+slack, len(r.File.Text))], v.Text[start:end]); i >= 0 {
		return r.File.Pos(from + i)
	}
	return v.Pos
}

// PreviousStatus opens the line that a status change appends to a record, to
// keep the status that it replaced.
const PreviousStatus = "Previous status: "

// Outcome returns how the record was decided. A superseded or archived record
// was accepted, unless a note in it says otherwise.
func (r *Record) Outcome() Status {
	if !slices.Contains([]Status{Superseded, Archived, Deprecated}, r.Status) {
		return r.Status
	} else if r.previous == Proposed || r.previous.Dropped() {
		return r.previous
	}
	return Accepted
}

func (r *Record) readPreviousStatus() {
	for rest, found := r.File.Text[r.Body.Start:r.Body.End], r.Status.Stale(); found; {
		if _, rest, found = strings.Cut(rest, "\n"+PreviousStatus); found {
			r.previous, _, _ = r.Log.ReadStatus(rest)
		}
	}
}

// Standing returns the status that the whole log gives the record. It differs
// from Status when the record was superseded or archived without saying so.
func (r *Record) Standing() Status {
	switch {
	case r.Status.Stale():
		return r.Status
	case slices.ContainsFunc(r.Successors(), func(s *Record) bool { return s.Outcome() == Accepted }):
		return Superseded
	case r.Archived:
		return Archived
	}
	return r.Status
}
