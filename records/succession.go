package records

import (
	"cmp"
	"iter"
	"slices"

	"github.com/adrvet/adrvet/internal/dialect/page"
)

// Successors returns the records that replace the whole of this one: those that
// it names, and the accepted ones that name it.
func (r *Record) Successors() []*Record {
	var found []*Record
	for e, successor := range r.claims() {
		if !e.Unclear() {
			found = append(found, successor)
		}
	}
	return Sorted(found)
}

// UnclearClaims returns the edges that would end the record, were they not [Edge.Unclear].
func (r *Record) UnclearClaims() []*Edge {
	var found []*Edge
	for e := range r.claims() {
		if e.Unclear() {
			found = append(found, e)
		}
	}
	return found
}

// claims yields each edge that says that the record is superseded and is not known to mean less, with the successor.
func (r *Record) claims() iter.Seq2[*Edge, *Record] {
	return func(yield func(*Edge, *Record) bool) {
		for _, e := range r.Edges {
			replacesWhole := e.Field == SupersededBy && e.To != nil && e.To != r && !e.Partial
			if replacesWhole && !r.isOnlyAmendedBy(e.To) && !r.cameBackAfter(e.To) && !yield(e, e.To) {
				return
			}
		}
		for _, e := range r.Incoming {
			replacesWhole := e.Field == Supersedes && e.From != r && !e.Partial && !e.ambiguous
			holds := replacesWhole && e.From.Outcome() == Accepted && !r.outlives(e.From) && !r.cameBackAfter(e.From)
			if holds && !yield(e, e.From) {
				return
			}
		}
	}
}

// isOnlyAmendedBy reports whether the status calls a record's change an amendment.
// A banner that says "Superseded by" that record is then about one passage.
func (r *Record) isOnlyAmendedBy(other *Record) bool {
	status := r.Get("status").String()
	saysAmended := page.HasWord(status, "amended") && !page.HasWord(status, "superseded")
	return r.Status == Accepted && !r.Typed() && saysAmended && page.HasWord(status, other.ID)
}

// cameBackAfter reports whether the record was reinstated, after a successor had replaced it.
func (r *Record) cameBackAfter(successor *Record) bool {
	if r.Status.Stale() {
		return false
	}
	if successor.Status.Stale() {
		namesIt := func(e *Edge) bool { return e.Field == SupersededBy && e.To == r && !e.Partial }
		if slices.ContainsFunc(successor.Edges, namesIt) || page.HasWord(r.Get("status").String(), "reinstated") {
			return true
		}
	}
	return slices.ContainsFunc(r.ReinstatedBy(), func(by *Record) bool { return by == successor || by.Follows(successor) })
}

// ReinstatedBy returns the accepted records that bring this one back, as either side says.
func (r *Record) ReinstatedBy() []*Record {
	var found []*Record
	for _, e := range r.Out(ReinstatedBy) {
		found = append(found, e.To)
	}
	for _, e := range r.In(Reinstates) {
		found = append(found, e.From)
	}
	return Sorted(slices.DeleteFunc(found, func(by *Record) bool { return by == nil || by.Outcome() != Accepted }))
}

// Follows reports whether a record came after another: by number, or else by date.
func (r *Record) Follows(other *Record) bool {
	if r.Number == "" && r.Dated() && other.Dated() {
		return other.predates(r)
	}
	return byNumber(r, other) > 0
}

// SuccessorNumbers returns the number of every successor that the record names,
// even for a part of it, and of every accepted record that supersedes it whole.
func (r *Record) SuccessorNumbers() []string {
	numbers := []string{}
	add := func(number string) {
		if number != "" && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	for _, e := range r.Out(SupersededBy) {
		if e.To == nil {
			add(e.Number)
		} else {
			add(cmp.Or(e.To.Number, e.To.ID))
		}
	}
	for _, s := range r.Successors() {
		add(cmp.Or(s.Number, s.ID))
	}
	return numbers
}

// outlives reports whether the record says that much of it outlives its successor.
func (r *Record) outlives(successor *Record) bool {
	if r.Status.Stale() {
		return false
	}
	// "Accepted; the retry rule is superseded by ADR-9" knows its successor, and still says accepted.
	statusNamesIt := !r.Typed() && page.HasWord(r.Get("status").String(), successor.ID)
	return statusNamesIt || r.declaresPartlySuperseded() || slices.ContainsFunc(r.Edges, func(e *Edge) bool {
		partlyReplaced := e.Field == SupersededBy && e.Partial
		return e.To == successor && (e.Field == AmendedBy || partlyReplaced)
	})
}

// Heirs follows supersession to its end, and returns the records there that are not stale.
func (r *Record) Heirs() []*Record {
	l := r.Log
	l.heirsMu.Lock()
	defer l.heirsMu.Unlock()
	if l.heirs == nil {
		// Filled in order, so that a cycle gives the same answer on every run.
		l.heirs = map[*Record][]*Record{}
		for _, other := range l.Records {
			l.follow(other)
		}
	}
	return l.heirs[r]
}

// follow computes the heirs of a record, and remembers them.
func (l *Log) follow(r *Record) []*Record {
	if found, ok := l.heirs[r]; ok {
		return found
	}
	l.heirs[r] = nil // ends a cycle
	var found []*Record
	for _, next := range r.Successors() {
		if next.Standing().Stale() {
			found = append(found, l.follow(next)...)
		} else {
			found = append(found, next)
		}
	}
	l.heirs[r] = Sorted(found)
	return l.heirs[r]
}
