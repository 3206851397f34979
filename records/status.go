package records

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/node"
)

// A Status is a place in the lifecycle. It is "" when unknown.
// The package comment says how a record's status, outcome and standing differ.
type Status = lexicon.Status

// The statuses.
const (
	Proposed   = lexicon.Proposed
	Accepted   = lexicon.Accepted
	Rejected   = lexicon.Rejected
	Abandoned  = lexicon.Abandoned
	Superseded = lexicon.Superseded
	Archived   = lexicon.Archived
	Deprecated = lexicon.Deprecated // v0 only
)

// A Declaration is one place where a record gives its status.
type Declaration struct {
	Status Status // "" when the text is no known status
	Text   string // the words that gave the status, as written at Pos; else the first line
	Pos    token.Position
}

// ReadStatus reads the status that text opens with, and says which bytes gave
// it. Of a history, in dated lines that begin with the proposal, it reads the last.
func (l *Log) ReadStatus(text string) (status Status, start, end int) {
	return l.words().Status(text)
}

// ClauseStatus returns the status that the record gives one clause, such as
// "D5", in its status or the clause's heading. It is "" if there is none.
func (r *Record) ClauseStatus(label string) Status {
	words := r.Log.words()
	clauses := words.Clauses(r.Get("status").String())
	if status := clauses[strings.ToUpper(label)]; status != "" {
		return status
	}
	if h := r.Section(label); h != nil {
		return words.InClauseHeading(h.Text)
	}
	return ""
}

// readStatus collects the record's declarations. The first stands.
func (r *Record) readStatus() {
	for _, f := range r.Fields {
		if f.Key != "status" || f.Value.Empty() {
			continue
		}
		r.Declared = append(r.Declared, r.declaration(f.Value))
		if r.Typed() {
			break // only the frontmatter counts
		}
	}
	if len(r.Declared) > 0 {
		r.Status = r.Declared[0].Status
	} else if word, _, ok := lexicon.InTitle(r.Heading.Text); ok && !r.Typed() {
		r.Status, _, _ = r.Log.ReadStatus(word)
	} else if !r.Typed() && r.isTitledAsSuperseded() {
		r.Status = Superseded
	}
}

// isTitledAsSuperseded reports whether a title such as "Superseded cache policy" is about the record itself.
// It may also be about the product, so the body must agree.
func (r *Record) isTitledAsSuperseded() bool {
	status, _, _ := r.Log.ReadStatus(r.Title)
	return status == Superseded && relation.InBody(r.File.Text[r.Body.Start:r.Body.End]) != nil
}

func (r *Record) declaration(v *node.Value) Declaration {
	if !v.Is(node.Scalar) {
		return Declaration{Text: v.Kind.String(), Pos: v.Pos}
	}
	status, start, end := r.Log.ReadStatus(v.Text)
	isWholeValue := end-start == len(v.String()) // as adr/v1 requires
	if status != "" && (isWholeValue || !r.Typed()) {
		return Declaration{Status: status, Text: v.Text[start:end], Pos: r.within(v, start, end)}
	}
	d := Declaration{Text: firstLine(v.String()), Pos: v.Pos}
	if !r.Typed() {
		d.Status = r.Log.words().FromClauses(v.Text)
	}
	return d
}

// within returns the position of v.Text[start:end], allowing for quotes around the value.
func (r *Record) within(v *node.Value, start, end int) token.Position {
	const slack = 16
	wanted := v.Text[start:end]
	from := min(v.Pos.Offset+start, len(r.File.Text))
	to := min(from+len(wanted)+slack, len(r.File.Text))
	if i := strings.Index(r.File.Text[from:to], wanted); i >= 0 {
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
	ended := r.Status == Superseded || r.Status == Archived || r.Status == Deprecated
	if !ended {
		return r.statusOrDefault()
	}
	if r.previous == Proposed || r.previous.Dropped() {
		return r.previous
	}
	return Accepted
}

// readPreviousStatus reads the last line such as "Previous status: rejected".
func (r *Record) readPreviousStatus() {
	if !r.Status.Stale() {
		return
	}
	const mark = "\n" + PreviousStatus
	body := r.File.Text[r.Body.Start:r.Body.End]
	if i := strings.LastIndex(body, mark); i >= 0 {
		r.previous, _, _ = r.Log.ReadStatus(body[i+len(mark):])
	}
}

// Standing returns the status that the whole log gives the record. It differs
// from Status when the record was superseded or archived without saying so,
// and for a spec that was deprecated before it moved to adr/v1.
func (r *Record) Standing() Status {
	switch {
	case r.Status.Stale():
		return r.Status
	case slices.ContainsFunc(r.Successors(), func(s *Record) bool { return s.Outcome() == Accepted }):
		return Superseded
	case r.Archived:
		return Archived
	case r.isDeprecatedSpec():
		return Deprecated
	}
	return r.statusOrDefault()
}

// OmitsStatus reports whether an ordinary record gives no status at all, not even one that is unknown.
func (r *Record) OmitsStatus() bool {
	return r.Status == "" && r.Declared == nil && !r.Unreadable && !r.Typed()
}

func (r *Record) statusOrDefault() Status {
	if r.OmitsStatus() && r.Log.Config.AcceptsMissingStatus {
		return Accepted
	}
	return r.Status
}

// InForce reports whether the code should agree with the record: it is accepted, and has not since
// been superseded, deprecated or archived. One with no status has the benefit of the doubt.
func (r *Record) InForce() bool {
	standing := r.Standing()
	return standing == Accepted || standing == ""
}

// Enforceable reports whether the record's constraints bind. That takes more than being
// in force: it must stand as accepted, and not be about a capability that was cut.
func (r *Record) Enforceable() bool { return r.Standing() == Accepted && r.Cuts() == nil }

// isDeprecatedSpec reports whether a spec was deprecated as a v0 record. adr/v1
// has no such status, so it says accepted, but it no longer tells how things work.
func (r *Record) isDeprecatedSpec() bool {
	if r.Status != Accepted || !r.Imported() || !r.Kind().IsSpec() {
		return false
	}
	before, _, _ := r.Log.ReadStatus(r.Front.Get("imported").Get("status").String())
	return before == Deprecated
}
